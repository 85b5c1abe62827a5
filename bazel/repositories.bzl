"""External repositories, all backed by Debian packages so that a build needs no network."""

def _generated_repository_impl(ctx):
    for path, content in ctx.attr.files.items():
        ctx.file(path, content)

_generated_repository = repository_rule(
    implementation = _generated_repository_impl,
    attrs = {"files": attr.string_dict()},
)

def _declare(name, files):
    if not native.existing_rule(name):
        _generated_repository(name = name, files = files)

def _libraries(linkopts_by_target):
    return "".join([
        "cc_library(name = %r, linkopts = %r, visibility = ['//visibility:public'])\n" % target
        for target in linkopts_by_target.items()
    ])

def _forwarders(rules):
    return "".join(["def %s(**kwargs):\n    native.%s(**kwargs)\n" % (rule, rule) for rule in rules])

# Archives in dependency order. A static link takes the .a files. Any other link takes the shared
# objects, because Debian's static Abseil is not position-independent.
_ABSEIL = ["-labsl_" + name for name in [
    "statusor",
    "status",
    "cord",
    "cordz_info",
    "cord_internal",
    "cordz_functions",
    "cordz_handle",
    "raw_hash_set",
    "hashtablez_sampler",
    "exponential_biased",
    "hash",
    "city",
    "low_level_hash",
    "synchronization",
    "graphcycles_internal",
    "stacktrace",
    "symbolize",
    "debugging_internal",
    "demangle_internal",
    "malloc_internal",
    "time",
    "time_zone",
    "str_format_internal",
    "strings",
    "strings_internal",
    "int128",
    "base",
    "spinlock_wait",
    "strerror",
    "throw_delegate",
    "raw_logging_internal",
    "bad_optional_access",
    "bad_variant_access",
]] + ["-pthread"]

_ABSEIL_TARGETS = {
    "container": ["flat_hash_map", "flat_hash_set", "inlined_vector"],
    "functional": ["function_ref"],
    "status": ["status", "statusor"],
    "strings": ["strings", "str_format"],
}

def abseil_aliases():
    """Returns the BUILD files that give the target `//:all` Abseil's usual labels."""
    return {
        "absl/%s/BUILD" % package: "".join([
            "alias(name = %r, actual = '//:all', visibility = ['//visibility:public'])\n" % target
            for target in targets
        ])
        for package, targets in _ABSEIL_TARGETS.items()
    }

def build_description(debian_libraries):
    """Declares `@goldendiff_build`, which tells BUILD files where the libraries come from."""
    _generated_repository(name = "goldendiff_build", files = {
        "BUILD": "",
        "defs.bzl": "DEBIAN_LIBRARIES = %r\n" % debian_libraries,
    })

def goldendiff_dependencies():
    """Declares the system libraries under their upstream labels.

    A workspace that declares one of these repositories first keeps its own copy.
    """
    build_description(debian_libraries = True)
    _declare("com_google_absl", dict(abseil_aliases(), BUILD = _libraries({"all": _ABSEIL})))
    for name, targets in {
        "cli11": {"cli11": []},
        "com_github_google_benchmark": {"benchmark": ["-lbenchmark"]},
        "com_google_googletest": {
            "gtest": ["-lgmock", "-lgtest", "-pthread"],
            "gtest_main": ["-lgtest_main", "-lgmock", "-lgtest", "-pthread"],
        },
        "cpp_httplib": {"httplib": ["-lcpp-httplib", "-pthread"]},
        "fast_float": {"fast_float": []},
        "libb2": {"libb2": ["-l:libb2.a"]},
        "libmd": {"libmd": ["-l:libmd.a"]},
        "lz4": {"lz4": ["-l:liblz4.a"]},
        "nlohmann_json": {"json": []},
        "pugixml": {"pugixml": ["-l:libpugixml.a"]},
        "tomlplusplus": {"tomlplusplus": []},
        "xxhash": {"xxhash": ["-l:libxxhash.a"]},
        "zstd": {"zstd": ["-l:libzstd.a"]},
    }.items():
        _declare(name, {"BUILD": _libraries(targets)})

def _development_tools_impl(ctx):
    environment = ctx.os.environ
    cache = environment.get("XDG_CACHE_HOME") or environment.get("HOME", "") + "/.cache"
    ctx.file("path", "{0}/goldendiff/python/bin:{0}/goldendiff/tools/bin".format(cache))
    ctx.file("BUILD", "exports_files(['path'])")

development_tools = repository_rule(
    doc = "Tells tests, in the file `path`, the folders where `./dev` installs pytest and Lune.",
    implementation = _development_tools_impl,
    environ = ["HOME", "XDG_CACHE_HOME"],
)

def offline_rules():
    """Stands in for the repositories that Bazel 4 would otherwise download."""
    _declare("rules_cc", {
        "BUILD": "",
        "cc/BUILD": "",
        "cc/defs.bzl": _forwarders([
            "cc_binary",
            "cc_import",
            "cc_library",
            "cc_test",
            "cc_toolchain",
            "cc_toolchain_suite",
        ]),
    })
    _declare("rules_java", {
        "BUILD": "",
        "java/BUILD": "",
        "java/defs.bzl": _forwarders([
            "java_binary",
            "java_import",
            "java_library",
            "java_runtime",
            "java_test",
            "java_toolchain",
        ]),
    })
    _declare("remote_coverage_tools", {
        "BUILD": "".join([
            "filegroup(name = %r, visibility = ['//visibility:public'])\n" % name
            for name in ["coverage_report_generator", "lcov_merger"]
        ]),
    })
