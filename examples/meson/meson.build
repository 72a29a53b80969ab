# `meson setup build && ninja -C build` builds build/app.
# `meson test -C build` runs the clone tests, if cmocka is installed.
project('app', 'c', meson_version: '>=0.60', default_options: ['c_std=c11', 'warning_level=2'])

refgen = find_program('refgen')
cmocka = dependency('cmocka', required: false)
system = [dependency('threads'), meson.get_compiler('c').find_library('m', required: false)]
modules = ['playlists', 'tracks']

# The depfiles list imported schemas and refgen's own files.
to_build_dir = ['-o', '@OUTDIR@', '--depfile', '@DEPFILE@']
runtime = custom_target(
  output: ['ref.h', 'ref.c', 'ref_values.h', 'ref_values.c'],
  depfile: 'ref.d',
  command: [refgen, 'runtime', to_build_dir],
)
sources = [runtime]
headers = [runtime[0]]
foreach module : modules
  generated = custom_target(
    input: module + '.yaml',
    output: [module + '.h', module + '.c'],
    depfile: module + '.d',
    command: [refgen, 'generate', '@INPUT@', to_build_dir],
  )
  sources += generated
  headers += generated[0]
endforeach

# Add the files that define your hooks and methods to this library. Naming the headers as sources
# makes whatever uses it wait for them.
types = declare_dependency(
  link_with: static_library('types', sources, dependencies: system),
  sources: headers,
  dependencies: system,
)

executable('app', 'main.c', dependencies: types)

if cmocka.found()
  foreach module : modules
    # Meson allows no output in a subfolder, so the test is written elsewhere and then printed.
    source = custom_target(
      input: module + '.yaml',
      output: module + '_test.c',
      depfile: module + '_test.d',
      command: [
        'sh', '-c', '"$@" && cat "$0"', '@PRIVATE_DIR@/tests/' + module + '_test.c',
        refgen, 'generate', '@INPUT@', '--tests', '-o', '@PRIVATE_DIR@', '--depfile', '@DEPFILE@',
      ],
      capture: true,
    )
    test(module, executable(module + '_test', source, dependencies: [types, cmocka]))
  endforeach
endif
