"""A platform and a C++ toolchain for each release target, all of them zig's clang."""

load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "feature", "flag_group", "flag_set", "tool_path")

# The system, the processor and zig's name for them, with the oldest version that the build runs on.
_TARGETS = {
    "linux-aarch64": ("linux", "aarch64", "aarch64-linux-gnu.2.28"),
    "linux-x86_64": ("linux", "x86_64", "x86_64-linux-gnu.2.28"),
    "macos-aarch64": ("osx", "aarch64", "aarch64-macos.11.0"),
    "macos-x86_64": ("osx", "x86_64", "x86_64-macos.11.0"),
    "windows-x86_64": ("windows", "x86_64", "x86_64-windows-gnu"),
}

# Those of Bazel's own optimized build. Signed `char` gives arm64 the arithmetic of the others.
_COMPILE_FLAGS = ["-O2", "-g0", "-DNDEBUG", "-fPIC", "-fsigned-char", "-ffunction-sections", "-fdata-sections"]

# zig builds a runtime for each set of these, so the command and the libraries share one set.
_LINK_FLAGS = ["-O2", "-s", "-fPIC", "-Wl,--gc-sections"]

def _flags(name, actions, flags):
    return feature(
        name = name,
        enabled = True,
        flag_sets = [flag_set(actions = actions, flag_groups = [flag_group(flags = flags)])],
    )

def _zig_config_impl(ctx):
    tools = {name: "/bin/false" for name in ["cpp", "ld", "nm", "objdump", "strip"]}
    tools |= {"ar": "ar", "gcc": "clang"}
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = ctx.label.package,
        target_system_name = ctx.label.package,
        target_cpu = ctx.label.package,
        target_libc = "zig",
        compiler = "clang",
        cxx_builtin_include_directories = [ctx.attr.headers],
        tool_paths = [tool_path(name = name, path = path) for name, path in tools.items()],
        features = [
            _flags("default_compile_flags", ["c-compile", "c++-compile", "preprocess-assemble"], _COMPILE_FLAGS),
            _flags("default_link_flags", ["c++-link-executable", "c++-link-dynamic-library"], _LINK_FLAGS),
        ],
    )

zig_config = rule(
    implementation = _zig_config_impl,
    attrs = {"headers": attr.string()},
    provides = [CcToolchainConfigInfo],
)

_BUILD = """
load("{rules}", "zig_config")

package(default_visibility = ["//visibility:public"])

platform(name = "platform", constraint_values = {constraints})

zig_config(name = "config", headers = {headers})

filegroup(name = "tools", srcs = ["ar", "clang"])

cc_toolchain(
    name = "compiler",
    toolchain_config = ":config",
    supports_param_files = False,
    all_files = ":tools",
    ar_files = ":tools",
    as_files = ":tools",
    compiler_files = ":tools",
    dwp_files = ":tools",
    linker_files = ":tools",
    objcopy_files = ":tools",
    strip_files = ":tools",
)

toolchain(
    name = "toolchain",
    target_compatible_with = {constraints},
    toolchain = ":compiler",
    toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
)
"""

_TOOL = """#!/bin/sh
export ZIG_GLOBAL_CACHE_DIR='{cache}' ZIG_LOCAL_CACHE_DIR='{cache}'
"""

# Bazel has one compiler for C, C++ and linking, and zig has one for C and one for the rest.
_COMPILER = """case " $* " in *'.c '* | *'.S '*) driver=cc ;; *) driver=c++ ;; esac
exec '{zig}' $driver -target {triple} "$@"
"""

def _zig_toolchains_impl(ctx):
    folder = ctx.getenv("GOLDENDIFF_ZIG") or fail("build this workspace with ./dev release")
    zig, start = folder + "/zig", _TOOL.format(cache = ctx.getenv("ZIG_GLOBAL_CACHE_DIR"))
    for target, (system, processor, triple) in _TARGETS.items():
        constraints = ["@platforms//os:" + system, "@platforms//cpu:" + processor]
        ctx.file(target + "/BUILD", _BUILD.format(
            constraints = constraints,
            headers = repr(folder + "/lib"),
            rules = str(Label(":zig.bzl")),
        ))
        ctx.file(target + "/ar", start + "exec '%s' ar \"$@\"\n" % zig)
        ctx.file(target + "/clang", start + _COMPILER.format(zig = zig, triple = triple))

zig_toolchains = repository_rule(implementation = _zig_toolchains_impl)
