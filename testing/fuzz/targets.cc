#include "testing/fuzz/targets.h"

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "testing/fuzz/blob_checks.h"
#include "testing/fuzz/edit_checks.h"
#include "testing/fuzz/reader_checks.h"
#include "testing/fuzz/seeds.h"

namespace gd::inline harness {

std::span<const FuzzTarget> FuzzTargets() {
  static constexpr FuzzTarget kTargets[] = {
      {"binary", CheckModelReader, BinarySeeds, 2048},
      {"xml", CheckModelReader, XmlSeeds, 2048},
      {"attributes", CheckAttributeReader, AttributeSeeds, 256},
      {"terrain", CheckTerrainBlob, TerrainSeeds, 1024},
      {"mesh", CheckMeshBlob, MeshSeeds, 1024},
      {"parts", CheckPartsBlob, PartsSeeds, 1024},
      {"fields", CheckFieldsBlob, FieldsSeeds, 256},
      {"golden", CheckGoldenReader, GoldenSeeds, 1024},
      {"directives", CheckDirectiveReader, DirectiveSeeds, 512},
      {"diff", CheckDiffOfEdits, EditSeeds, 512},
      {"merge", CheckMergeOfEdits, EditSeeds, 512},
  };
  return kTargets;
}

std::string FaultOf(const FuzzTarget& target, std::string_view input) {
  // An allocation of the exact size, so that a sanitizer sees a read past its end.
  const std::vector<char> copy(input.begin(), input.end());
  try {
    target.check({copy.data(), copy.size()});
  } catch (const std::runtime_error& fault) {
    return fault.what();
  }
  return "";
}

}  // namespace gd::inline harness
