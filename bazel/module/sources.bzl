"""The module extension that fetches and builds the dependencies.

They come from their makers, unless `--repo_env=GOLDENDIFF_DEBIAN_SOURCES=DIR` names a folder of
Debian's source archives, as `./dev release` does.
"""

load("//bazel:repositories.bzl", "abseil_aliases", "build_description")
load(":libraries.bzl", "LIBRARIES")
load(":pins.bzl", "PINS")

_DEBIAN_SOURCES = "GOLDENDIFF_DEBIAN_SOURCES"

def _unpack(ctx, url, sha256):
    # The makers and Debian do not always give the archive's one folder the same name.
    ctx.download_and_extract(url, output = ".archive", sha256 = sha256)
    (folder,) = ctx.path(".archive").readdir()
    move = ctx.execute(["mv", folder, "source"])
    removal = ctx.execute(["find", "source", "-name", "BUILD.bazel", "-delete"])
    if move.return_code or removal.return_code:
        fail("cannot unpack %s: %s" % (url, move.stderr + removal.stderr))

def _in_source(paths):
    return [("source/" + path).removesuffix("/.") for path in paths]

def _build_file(name, library):
    joined = library.get("joined", {})
    attributes = {"name": name, "linkstatic": True} | {
        key: value
        for key, value in library.items()
        if key not in ["files", "hdrs", "joined", "replacements", "srcs"]
    } | {
        "copts": ["-w", "-fvisibility=hidden"] + library.get("copts", []),
        "includes": _in_source(library.get("includes", [])),
        "textual_hdrs": _in_source([path for paths in joined.values() for path in paths]),
    }
    return "\n".join([
        "package(default_visibility = ['//visibility:public'])",
        "cc_library(srcs = glob(%r), hdrs = glob(%r), %s)" % (
            _in_source(library.get("srcs", [])) + ["joined_%s.cc" % part for part in joined],
            _in_source(library["hdrs"]),
            ", ".join(["%s = %r" % attribute for attribute in attributes.items()]),
        ),
    ])

def _pinned_source_impl(ctx):
    name = ctx.attr.dependency
    pin, library = PINS[name], LIBRARIES[name]
    folder = ctx.getenv(_DEBIAN_SOURCES)
    if folder:
        _unpack(ctx, "file://%s/%s" % (folder, pin["debian_file"]), pin["debian_sha256"])
    else:
        _unpack(ctx, pin["url"], pin["sha256"])
    for path, replacements in library.get("replacements", {}).items():
        text = ctx.read("source/" + path, watch = "no")
        for old, new in replacements.items():
            if old not in text:
                fail("%s of %s does not hold %r" % (path, name, old))
            text = text.replace(old, new)
        ctx.file("source/" + path, text, executable = False, legacy_utf8 = False)
    files = {"source/" + path: text for path, text in library.get("files", {}).items()}
    files["BUILD.bazel"] = _build_file(name, library)
    for part, paths in library.get("joined", {}).items():
        files["joined_%s.cc" % part] = "".join(['#include "%s"\n' % path for path in paths])
    if name == "com_google_absl":
        files |= abseil_aliases()
    for path, text in files.items():
        ctx.file(path, text, executable = False)

_pinned_source = repository_rule(
    implementation = _pinned_source_impl,
    attrs = {"dependency": attr.string()},
)

def _sources_impl(_ctx):
    for name in PINS:
        _pinned_source(name = name, dependency = name)
    build_description(debian_libraries = False)

sources = module_extension(implementation = _sources_impl)
