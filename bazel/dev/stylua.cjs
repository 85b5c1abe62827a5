// Checks the format of Luau files, or with --write mends it. It runs StyLua's own WebAssembly
// build, since conda-forge's knows only Lua 5.1. The settings are those of apps/stylua.toml.

const fs = require("fs");
const stylua = require("@johnnymorganz/stylua");

const write = process.argv[2] === "--write";
for (const file of process.argv.slice(write ? 3 : 2)) {
  const config = stylua.Config.new();
  config.syntax = stylua.LuaVersion.Luau;
  config.column_width = 100;
  const source = fs.readFileSync(file, "utf8");
  try {
    const formatted = stylua.formatCode(source, config, undefined, stylua.OutputVerification.None);
    if (formatted === source) continue;
    if (!write) throw `not formatted. Run: ${commandFor(file)}`;
    fs.writeFileSync(file, formatted);
  } catch (problem) {
    console.error(`${file}: ${problem}`);
    process.exitCode = 1;
  }
}

function commandFor(file) {
  return `NODE_PATH=${process.env.NODE_PATH} node ${process.argv[1]} --write ${file}`;
}
