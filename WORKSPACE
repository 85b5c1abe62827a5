workspace(name = "goldendiff")

load("//bazel:repositories.bzl", "development_tools", "goldendiff_dependencies", "offline_rules")

offline_rules()

goldendiff_dependencies()

development_tools(name = "goldendiff_tools")
