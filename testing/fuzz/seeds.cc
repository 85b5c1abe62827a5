#include "testing/fuzz/seeds.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/editor.h"
#include "codec/xml/format.h"
#include "golden/generate/model.h"
#include "golden/generate/random.h"
#include "golden/generate/values.h"
#include "golden/save/save.h"
#include "golden/schema/schema.h"
#include "golden/text/writer.h"
#include "testing/fuzz/checks.h"
#include "testing/fuzz/edit_checks.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

// What our writers never write.
constexpr std::string_view kOddXml[] = {
    "\xEF\xBB\xBF<?xml version='1.0'?><!DOCTYPE roblox [<!-- c -->]>\r\n#+unit: A\n<!-- c -->"
    "<roblox version='3'><Meta name='a'>b</Meta><Extra k='v'> <a/> </Extra></roblox>",
    "<roblox><Item class='A'><Item class='B'/><Properties><x name='P'><a>1</a></x><y/></Properties>"
    "<External>null</External></Item></roblox>",
    "<roblox><Item class='Script'><Properties><ProtectedString name='Source'> <![CDATA[a]]]]>"
    "<![CDATA[>]]>&#x41;&#300;&lt;<!-- c --></ProtectedString></Properties></Item></roblox>",
    "<roblox><Item class='Part' referent='a'><Properties><Color3 name='Color'>4288914085</Color3>"
    "<float name='F'>1.#INF</float><Object name='O'>a</Object><Ref name='__attrRef_K'>a</Ref>"
    "<Content name='C'><binary>AA==</binary></Content><int name='I' x='y'>1</int></Properties>"
    "</Item></roblox>"};
constexpr std::string_view kOddGoldens[] = {
    "# c\r\n#goldendiff 1 scriptable ignore=\"**.B*\" only='A'\r\nModel A\n\t@['x y']: -> A.B\n"
    "# c\nPart A.B\n Material: Enum.Material.Metal(1088)\n",
    "#goldendiff 1\nA B\n  P: Blob(70, \"00112233445566778899aabbccddeeff\")\n"
    "  Q: UnknownXml(\"x\", \"<a/>\")\n  R: QuaternionCFrame(1, 2, 3, 0, 0, 0, 1)\n"
    "  S: CFrame(1, 2, 3, 4)\n  T: '\\u{41}\\65\\z \\x41'\n  U: -> B #2\nA B\n"};
constexpr std::string_view kWords =
    "<![CDATA[ ]]> <!-- --> <?x?> <!ENTITY &# &#x &amp; &#13; </Item> <Properties> </Properties> "
    "<null/> <uri> <url> <Ref> referent= name= rotationId= __attrRef_ null nil nan inf -INF 1e+ "
    "4294967296 9223372036854775808 <<<<<<< #+unit: #-unit: #goldendiff raw ordered scriptable "
    "ignore= only= ** -> \\u{ \\x Enum. Blob( (hidden) _as_ \\Name ClassName RBX_ Name Source Tags "
    "AttributesSerialize UniqueId Workspace Camera CurrentCamera InsertService META SSTR INST PROP "
    "PRNT http://www.roblox.com/asset/?id=1";

SharedDocument ModelWith(std::string_view class_name,
                         const std::vector<std::vector<NamedValue>>& instances) {
  DocumentEditor editor;
  for (const std::vector<NamedValue>& properties : instances) {
    const InstanceId id = editor.Add(editor.instance_count() - 1, class_name);
    for (const auto& [name, value] : properties) editor.Set(id, name, value);
  }
  return std::make_shared<Document>(Must(std::move(editor).Finish()));
}

// One for each type, each kind of attribute and each migration, and some random ones.
std::vector<SharedDocument> SeedModels() {
  std::vector<SharedDocument> models;
  Arena arena;
  Random random(1);
  for (const auto& [type, class_name, property] : TypeHomes()) {
    const Value first = type == Type::kRef ? Store(arena, type, 1U) : SampleValue(type, arena);
    models.push_back(ModelWith(
        class_name, {{{property, first}}, {{property, RandomValue(type, random, arena)}}}));
  }
  for (const std::string& blob : AttributeSeeds()) {
    const Value value = Store(arena, Type::kBinaryString, std::string_view(blob));
    models.push_back(ModelWith("Folder", {{{kAttributesProperty, value}}}));
  }
  for (const std::string_view class_name : {"Part", "TextLabel", "ScreenGui", "UICorner", "Decal",
                                            "CharacterMesh", "BodyColors", "Workspace"}) {
    const ClassSchema schema(class_name);
    for (const PropertySchema& retired : schema.Properties()) {
      if (retired.migration == Migration::kNone) continue;
      const PropertySchema successor = *schema.Find(retired.successors[0]);
      const NamedValue before{retired.saved_name, SampleValue(retired.type, arena)};
      const NamedValue after{successor.saved_name, SampleValue(successor.type, arena)};
      models.push_back(ModelWith(class_name, {{before}}));
      models.push_back(ModelWith(class_name, {{before, after}}));
    }
  }
  for (int i = 0; i < 24; ++i) {
    models.push_back(std::make_shared<Document>(
        GenerateModel(random, {.max_instances = 4, .wild = i % 2 == 0})));
  }
  return models;
}

std::string AsUtf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

}  // namespace

std::vector<std::string> BinarySeeds() {
  std::vector<std::string> seeds;
  const std::vector<SharedDocument> models = SeedModels();
  seeds.reserve(models.size());
  for (const SharedDocument& model : models) {
    seeds.push_back(Must(EncodeDocument(*model, Encoding::kBinary, {ChunkCompression::kNone})));
  }
  DocumentEditor editor(models.back());
  editor.extras().metadata = {{"ExplicitAutoJoints", "true"}};
  editor.extras().unknown_chunks = {{"SIGN", "signature"}};
  editor.Set(0, "Turn", Type::kQuaternionCFrame, QuaternionCFrame{{}, {0, 1, 0, 0}, 1});
  editor.Set(0, "Code", Type::kBytecode, std::string_view("code"));
  editor.Set(0, "Image", Type::kContent, Content{.kind = Content::kObject, .object = 0});
  const Document rare = Must(std::move(editor).Finish());
  for (const auto compression :
       {ChunkCompression::kNone, ChunkCompression::kLz4, ChunkCompression::kZstd}) {
    seeds.push_back(Must(EncodeDocument(rare, Encoding::kBinary, {compression})));
  }
  return seeds;
}

std::vector<std::string> XmlSeeds() {
  std::vector<std::string> seeds(std::begin(kOddXml), std::end(kOddXml));
  seeds.push_back(AsUtf16(kOddXml[1]));
  for (const SharedDocument& model : SeedModels()) {
    std::string text = Must(EncodeDocument(*model, Encoding::kXml));
    // Mutations of what every file starts with, or of indentation, would be wasted.
    text.replace(0, text.find("<Item"), "<roblox>");
    std::erase(text, '\t');
    seeds.push_back(std::move(text));
  }
  return seeds;
}

std::vector<std::string> AttributeSeeds() {
  std::vector<std::string> seeds;
  Arena arena;
  for (size_t i = 0; i < kTypeCount; ++i) {
    const auto type = static_cast<Type>(i);
    if (!IsAttributeType(type) || (IsString(type) && type != Type::kString)) continue;
    const Value value = type == Type::kRef ? Store(arena, type, 0U) : SampleValue(type, arena);
    seeds.emplace_back(EncodeAttributes({{{"A", value}, {"B", ZeroValue(Type::kBool)}}}, arena));
  }
  return seeds;
}

std::vector<std::string> GoldenSeeds() {
  std::vector<std::string> seeds(std::begin(kOddGoldens), std::end(kOddGoldens));
  seeds.push_back(AsUtf16(kOddGoldens[0]));
  for (const SharedDocument& model : SeedModels()) {
    const ViewOptions options{.raw = seeds.size() % 2 == 0, .ordered = seeds.size() % 3 == 0};
    seeds.push_back(Must(GoldenText(*Must(View::Create(model, options)))));
  }
  return seeds;
}

std::vector<std::string> DirectiveSeeds() {
  std::vector<std::string> seeds;
  for (const std::string_view lines :
       {"#+unit: Car.Body\n#-unit: Car.Door\n", "# +unit : ['My Car'][\"a\\n\\u{41}\"] \r\n# c\n\n",
        "#+unit: Car.Body\n#-unit: Car\n"}) {
    seeds.push_back(Concat("#goldendiff 1\n", lines, "\nModel Car\n", lines, "  @A: 1\n", lines,
                           "Part Car.Body\nPart Car\n", lines));
    seeds.push_back(
        Concat(lines, "<roblox><Item class='Car'><Item class='Body'/></Item></roblox>"));
    seeds.push_back(AsUtf16(seeds.back()));
  }
  return seeds;
}

std::string RandomEditInput(Random& random) {
  std::string input;
  for (const int longest : {40, 120, 60, 12, 40, 40}) {
    for (int left = random.Between(longest / 3, longest); left > 0; --left) {
      // Below 200, so that Percent() is fair.
      input += static_cast<char>(random.Below(200));
    }
    input += kPartSeparator;
  }
  return input;
}

std::vector<std::string> EditSeeds() {
  std::vector<std::string> seeds(400);
  Random random(1);
  for (std::string& seed : seeds) seed = RandomEditInput(random);
  return seeds;
}

std::vector<std::string> DictionaryWords() {
  std::vector<std::string> words = absl::StrSplit(ToAbsl(kWords), ' ');
  for (const XmlTag& tag : kXmlTags) words.emplace_back(tag.name);
  for (const TypeHome& home : TypeHomes()) words.emplace_back(home.property);
  for (const std::string_view text : AwkwardStrings().subspan(1)) words.emplace_back(text);
  return words;
}

}  // namespace gd::inline harness
