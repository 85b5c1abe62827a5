workspace(name = "goldendiff")

load("//bazel:repositories.bzl", "goldendiff_dependencies", "offline_rules")

offline_rules()

goldendiff_dependencies()
