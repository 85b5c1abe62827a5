#ifndef GOLDENDIFF_GOLDEN_VIEW_PLAN_H_
#define GOLDENDIFF_GOLDEN_VIEW_PLAN_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "golden/schema/schema.h"
#include "golden/view/canonical.h"
#include "golden/view/derived.h"
#include "golden/view/hash.h"
#include "golden/view/hidden_targets.h"
#include "golden/view/normal_blobs.h"
#include "golden/view/rojo.h"
#include "golden/view/rules.h"
#include "golden/view/view.h"

// A plan says what each column of a Document means. It is decided once for each Table, so that
// reading a value needs no lookup in the schema or the rules.
//
// For a table of decals, the column `Texture` becomes the field `TextureContent` with a migration,
// and the column `UniqueId` becomes a field that is hidden.
namespace gd::inline golden {

enum class Treatment : uint8_t {
  kShown,
  kHidden,       // Noise, or ignored.
  kCameraState,  // Hidden on the editor's camera, and shown on any other.
  kUnchecked,    // Left out by `scriptable_only`.
};

// A column, and how its cells become values of one property.
struct Source {
  const Column* column = nullptr;
  Migration migration = Migration::kNone;
};

// A property of a table's instances.
struct Field {
  enum Kind : uint8_t {
    kPlain,
    kAttributes,  // The blob, which gives any number of properties.
    kUnmigrated,  // A retired property, in the rows where its successor has no such value.
    kSuperseded,  // A second spelling of a property, in the rows where it contradicts `other`.
  };

  std::string_view name, enum_name;
  Hash128 name_hash;
  Source source;
  // For kSuperseded, the spelling that counts. For a kPlain font, the one to use where it is blank.
  Source other;
  Value default_value;  // Canonical. For kSuperseded, that of `other`.
  Slot slot;            // For kSuperseded, that of `other`.
  // Set if the way that a value is shown depends on whether the instance has its sources.
  const Derivation* derivation = nullptr;
  Kind kind = kPlain;
  Treatment treatment = Treatment::kShown;
  bool is_placement = false;
  bool is_unstable = false;  // A save may change it, so View::stable_hash() leaves it out.
  bool is_direct = false;    // See direct.h.
};

struct TablePlan {
  std::vector<Field> fields;  // In the order of NameOrder.
  const Column* names = nullptr;
  const Column* unique_ids = nullptr;
  const Column* placements = nullptr;
  const Column* sizes = nullptr;
  Vector3 default_size{};  // For a table of parts without `sizes`.
  bool is_part = false;
  // Whether each row's hashes follow from its own cells alone. Hashing finds that out.
  bool is_self_contained = false;
  // Such a table in the similar view, with the same columns. It is only set until hashing is done.
  const Table* similar_table = nullptr;
};

// Instances whose properties are not treated as the rest of their table's are.
enum class Role : uint8_t {
  kOrdinary,
  kEditorCamera,
  kScaffold,  // Shown only because it leads to what `only` selects. It has no content.
  kHidden,
};

struct ViewPlan {
  const Document* document;
  bool raw, scriptable_only;
  Rules rules;
  BlobHashes blobs;
  std::vector<TablePlan> tables;
  std::vector<Role> roles;  // By InstanceId.
  RojoIds rojo_ids;
  std::unique_ptr<const HiddenPaths> hidden_paths = std::make_unique<HiddenPaths>();
  std::unique_ptr<const NormalBlobs> normal_blobs = std::make_unique<NormalBlobs>();
  Arena arena;

  std::string_view name(InstanceId id) const {
    const Location location = document->locations[id];
    const Column* names = tables[location.table].names;
    return names != nullptr ? (*names)[location.row].bytes() : document->class_name(id);
  }
  const UniqueId* unique_id(InstanceId id) const;
  // A canonical value as the view shows it, which under `raw` is the value itself.
  Value Denoised(Value value, Slot slot, Arena& scratch) const;
};

// Orders names by their bytes, but puts attributes last.
struct NameOrder {
  bool operator()(std::string_view a, std::string_view b) const {
    if (!a.empty() && !b.empty() && a[0] != b[0] && a[0] != '@' && b[0] != '@') {
      return static_cast<uint8_t>(a[0]) < static_cast<uint8_t>(b[0]);
    }
    return a.starts_with('@') == b.starts_with('@') ? a < b : b.starts_with('@');
  }
};

TablePlan PlanTable(const Table& table, const ViewPlan& plan, Arena& arena);

// How the plan treats a property, for which `described` is null if the schema lacks it.
Treatment TreatmentOf(const ViewPlan& plan, std::string_view class_name, const ClassSchema& schema,
                      std::string_view name, const PropertySchema* described);
Treatment TreatmentOfAttribute(const ViewPlan& plan, std::string_view class_name,
                               std::string_view name);

// The canonical default of a property, or absent if the class has none.
Value DefaultOf(const ViewPlan& plan, std::string_view class_name, const ClassSchema& schema,
                const PropertySchema& property, Arena& arena);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_PLAN_H_
