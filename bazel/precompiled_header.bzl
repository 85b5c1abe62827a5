"""Precompiles a header with GCC. Other compilers, and other flags, read the plain header."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")

def _precompiled_header_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    action = {"action_name": "c++-compile", "feature_configuration": features}
    compiler = cc_common.get_tool_for_action(**action)
    header = ctx.actions.declare_file("%s/%s.h" % (ctx.label.name, ctx.label.name))
    ctx.actions.expand_template(template = ctx.file.src, output = header, substitutions = {})
    outputs = [header]
    if "clang" not in compiler:
        precompiled = ctx.actions.declare_file(header.basename + ".gch", sibling = header)
        variables = cc_common.create_compile_variables(
            cc_toolchain = toolchain,
            feature_configuration = features,
            user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts,
            use_pic = ctx.var["COMPILATION_MODE"] != "opt" and
                      toolchain.needs_pic_for_dynamic_libraries(feature_configuration = features),
        )
        ctx.actions.run(
            executable = compiler,
            arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **action) +
                        ["-x", "c++-header", "-c", header.path, "-o", precompiled.path],
            inputs = depset([header], transitive = [toolchain.all_files]),
            outputs = [precompiled],
            mnemonic = "PrecompileHeader",
            use_default_shell_env = True,
        )
        outputs.append(precompiled)
    return [CcInfo(compilation_context = cc_common.create_compilation_context(
        headers = depset(outputs),
        quote_includes = depset([header.dirname]),
    ))]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "copts": attr.string_list(),
        "src": attr.label(allow_single_file = True),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
