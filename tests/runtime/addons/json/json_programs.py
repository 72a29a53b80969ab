"""Builds this folder's programs, compiling each part once for all of a run's processes."""

import re
from pathlib import Path

from json_cases import as_bytes

from harness import ASAN, ROOT, library_flags, once, refgen, run

HERE = Path(__file__).parent
SCHEMAS = [HERE / f"{name}.yaml" for name in ("kinds", "plugin", "rival", "forms")]
EXAMPLES = [ROOT / "examples" / name / f"{name}.yaml" for name in ("tiled", "gltf", "geojson")]
TILED, GLTF, GEOJSON = EXAMPLES
EXAMPLE_FILES = {
    TILED.with_name("garden.json"): "TiledMap",
    TILED.with_name("plants.json"): "TiledTilesetFile",
    TILED.with_name("gnome.json"): "TiledTemplate",
    GLTF.with_name("lamp.gltf"): "GltfDocument",
    GEOJSON.with_name("walk.geojson"): "GeoObject",
}
PRETTY, IGNORE_UNKNOWN, COMMENTS, GRAPH, TREE = 1, 2, 4, 8, 16


def generate(folder):
    for schema in SCHEMAS:  # apart, as rival.yaml needs
        refgen("generate", schema, "-o", folder)
    refgen("generate", *EXAMPLES, "-o", folder, "--tests")


class JsonPrograms:
    def __init__(self, runtime):
        self._runtime = runtime
        self._sources = runtime.sources(addons=["json"])
        self._folder = runtime.folder / "json-programs"
        self.gen = once(self._folder / "gen", generate)

    def build(self, source, schemas=SCHEMAS, flavour=ASAN):
        def link(program):
            sources = [self.gen / f"{schema.stem}.c" for schema in schemas]
            sources += [HERE / "hooks.c"] if SCHEMAS[0] in schemas else []
            objects = [self._object(part, flavour, "-O0") for part in sources]
            objects += self._runtime.objects(flavour, addons=["json"])
            libraries = [*library_flags("cmocka"), "-pthread", "-ldl", "-lm"]
            self._cc(flavour, source, *objects, *libraries, "-rdynamic", "-o", program)

        name = [source.stem, *(schema.stem for schema in schemas), flavour.name]
        return once(self._folder / "-".join(name), link)

    def shared_library(self, schema):
        def link(library):
            self._cc(ASAN, "-shared", "-fPIC", self.gen / f"{schema.stem}.c", "-o", library)

        return once(self._folder / f"{schema.stem}.so", link)

    def _object(self, source, flavour, *flags):
        return once(
            self._folder / f"{source.stem}.{flavour.name}.o",
            lambda target: self._cc(flavour, *flags, "-c", source, "-o", target),
        )

    def _cc(self, flavour, *arguments):
        includes = [f"-I{folder}" for folder in (self.gen, self._sources, HERE)]
        run(*flavour.cc, *includes, *arguments)


def rewrite(program, cls, paths, flags=0, env=None):
    """The lines that rewrite.c prints."""
    result = run(program, cls, flags, *paths, env={"LC_ALL": "C", **(env or {})}, check=False)
    assert result.returncode in (0, 3) and not result.stderr, result.stderr
    return result.stdout.removesuffix("\n").split("\n")


def converter(runtime, folder):
    """A function that takes a class and texts, and gives rewrite.c's line for each."""

    def convert(cls, *texts, flavour=ASAN, **options):
        paths = [folder / f"{i}.json" for i in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(as_bytes(text))
        program = JsonPrograms(runtime).build(HERE / "rewrite.c", flavour=flavour)
        return rewrite(program, cls, paths, **options)

    return convert


def matches(pattern, text):
    """`...` stands for any text. An error has a line and a column, even if the pattern has none."""
    expression = ".*".join(map(re.escape, pattern.split("...")))
    place = r"line \\d+, column \\d+: "
    return re.fullmatch(re.sub(r"^error:\\ (?!line)", f"error: {place}", expression), text)
