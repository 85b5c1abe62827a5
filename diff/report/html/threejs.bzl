"""Brings in three.js from Debian's package, so that the source holds no copy of it."""

_FILES = {
    "copyright": "/usr/share/doc/libjs-three/copyright",
    "three.min.js": "/usr/share/javascript/three/three.min.js",
}

def _debian_threejs_impl(ctx):
    for name, path in _FILES.items():
        if not ctx.path(path).exists:
            fail("%s is missing. Run: sudo apt-get install libjs-three" % path)
        ctx.symlink(path, name)
    ctx.file("BUILD", "exports_files(%r)" % _FILES.keys())

debian_threejs = repository_rule(
    doc = "The minified library and its licence.",
    implementation = _debian_threejs_impl,
    local = True,
)
