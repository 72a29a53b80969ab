"""Rewrite generator/capi/system_names.txt and system_headers.txt from this machine's headers.

Run it on glibc, with gcc, g++, clang and clang++ installed. The lists are committed so that a
schema is accepted or refused alike on every machine.

Rather than parse the headers, it asks each compiler to redeclare every word in them, one word a
line, and notes the lines that the compiler complains about.
"""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LISTS = ROOT / "generator" / "capi"

ISO_HEADERS = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
    stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath
    threads time uchar wchar wctype
"""
POSIX_HEADERS = """
    aio arpa/inet cpio devctl dirent dlfcn endian fcntl fmtmsg fnmatch ftw glob grp iconv langinfo
    libgen libintl monetary mqueue ndbm net/if netdb netinet/in netinet/tcp nl_types poll pthread
    pwd regex sched search semaphore spawn strings sys/ipc sys/mman sys/msg sys/resource sys/select
    sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time sys/times sys/types sys/uio sys/un
    sys/utsname sys/wait syslog tar termios ulimit unistd utime utmpx wordexp
"""
STANDARD_HEADERS = (ISO_HEADERS + POSIX_HEADERS).split()
# In no standard, but included by many programs.
COMMON_HEADERS = """
    alloca byteswap execinfo getopt malloc sys/file sys/ioctl sys/param sys/random sys/sysmacros
"""
# What the add-ons' libraries include in their turn.
LIBRARY_HEADERS = ["expat", "expat_external", "lua5.4-deb-multiarch", "luaconf"]

COMPILERS = [
    ["gcc", "-xc", "-std=gnu11", "-D_GNU_SOURCE"],
    ["g++", "-xc++", "-std=c++17"],
    ["clang", "-xc", "-std=gnu11", "-D_GNU_SOURCE", "-ferror-limit=0", "-fno-spell-checking"],
    ["clang++", "-xc++", "-std=c++17", "-ferror-limit=0", "-fno-spell-checking"],
]
# Each predefines a few macros of its own, such as i386 and WIN32.
OTHER_TARGETS = ["i386-linux-gnu", "aarch64-linux-gnu", "x86_64-w64-mingw32"]


def compile_text(compiler, text, *flags):
    command = [*compiler, *flags, "-"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def preprocess(compiler, text, *flags):
    result = compile_text(compiler, text, "-E", *flags)
    result.check_returncode()
    return result.stdout


def includes(headers):
    return "".join(
        f"#if __has_include(<{name}.h>)\n#include <{name}.h>\n#endif\n" for name in headers
    )


def macros(compiler, text):
    """Map the name of each macro to whether it takes arguments."""
    found = re.findall(r"^#define ([A-Za-z]\w*)(\(?)", preprocess(compiler, text, "-dM"), re.M)
    return {name: bool(parenthesis) for name, parenthesis in found}


def rejected(compiler, prelude, words, probe):
    """The words for which `probe`, after `prelude`, draws an error or a warning."""
    words = sorted(words)
    lines = [f"#undef {word}" for word in words] + ['#line 1 "probe"']
    lines += [probe.replace("@", word) for word in words]
    said = compile_text(compiler, prelude + "\n".join(lines) + "\n", "-fsyntax-only").stderr
    numbers = re.findall(r"^probe:(\d+):\d+: (?:error|warning)", said, re.M)
    return {words[int(number) - 1] for number in numbers}


def declared(compiler, prelude, words):
    """The words that are taken at file scope, as an ordinary identifier or as a tag."""
    words = words - rejected(compiler, "", words, "void probe_@(void) { goto @; @:; }")  # keywords
    prelude += "struct probe_type { int member; };\n"
    identifiers = rejected(compiler, prelude, words, "extern struct probe_type @;")
    return identifiers | rejected(compiler, prelude, words, "enum @ { probe_@ };")


def builtin_functions():
    """The library functions that GCC knows without any header."""
    program = subprocess.check_output(["gcc", "-print-prog-name=cc1"], text=True).strip()
    found = re.findall(rb"__builtin_([a-z]\w*)", Path(program).read_bytes())
    return declared(COMPILERS[0], "", {word.decode() for word in found})


def system_names():
    prelude = includes(STANDARD_HEADERS + COMMON_HEADERS.split())
    names, defined = builtin_functions(), {}
    for compiler in COMPILERS:
        words = set(re.findall(r"\b[A-Za-z]\w*", preprocess(compiler, prelude, "-P")))
        names |= declared(compiler, prelude, words)
        defined |= macros(compiler, prelude)
    for target in OTHER_TARGETS:
        defined |= macros(["clang", "-xc", "-std=gnu11", f"--target={target}"], "")
    kinds = dict.fromkeys(names, "name")
    for name, takes_arguments in defined.items():
        # A function that a header also offers as a macro, such as `floor`, is still a function.
        if not (takes_arguments and name in names):
            kinds[name] = "macro"
    return [f"{name} {kind}" for name, kind in sorted(kinds.items())]


def runtimes_headers():
    """What the runtime and the generated tests include, on any system."""
    sources = [*ROOT.glob("runtime/**/*.[ch]"), *ROOT.glob("templates/tests/*.j2")]
    text = "".join(source.read_text(encoding="utf-8") for source in sources)
    return sorted(set(re.findall(r"^#\s*include <(\S+)\.h>", text, re.M)))


def system_headers():
    included = STANDARD_HEADERS + runtimes_headers()
    reached = {*included, *LIBRARY_HEADERS}
    for compiler in COMPILERS:
        text = preprocess(compiler, includes(included), "-dI")
        reached.update(re.findall(r"^#include(?:_next)? <(\S+)\.h>", text, re.M))
    reached.discard("paths")  # an ordinary name, and only utmpx.h includes it, for a GNU extension
    return sorted(name for name in reached if "/" not in name and not name.startswith("_"))


if __name__ == "__main__":
    (LISTS / "system_names.txt").write_text("\n".join(system_names()) + "\n")
    (LISTS / "system_headers.txt").write_text("\n".join(system_headers()) + "\n")
