"""Packs the extension as FOLDER/goldendiff-VERSION.vsix. Usage: pack_vsix.py FOLDER"""

import json
import sys
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

HERE = Path(__file__).parent

CONTENT_TYPES = """<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""

MANIFEST = """<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
    <DisplayName>{displayName}</DisplayName>
    <Description>{description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="{vscode}"/></Properties>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md"/>
  </Assets>
</PackageManifest>
"""


# VS Code's own packer, vsce, needs a newer Node.js than Debian 12 has.
def pack(folder: Path) -> Path:
    package = json.loads((HERE / "package.json").read_bytes())
    fields = {name: escape(str(value)) for name, value in (package | package["engines"]).items()}
    sources = [HERE / "package.json", HERE / "README.md", *sorted(HERE.glob("src/*.js"))]
    contents = {
        "[Content_Types].xml": CONTENT_TYPES.encode(),
        "extension.vsixmanifest": MANIFEST.format_map(fields).encode(),
        "extension/LICENSE.txt": (HERE.parents[1] / "LICENSE").read_bytes(),
        **{f"extension/{file.relative_to(HERE).as_posix()}": file.read_bytes() for file in sources},
    }
    folder.mkdir(parents=True, exist_ok=True)
    packed = folder / f"{package['name']}-{package['version']}.vsix"
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)  # Its date is fixed, so equal sources pack equally.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed


if __name__ == "__main__":
    print(pack(Path(sys.argv[1])))
