// Holds each shortcut of reading and viewing against the plain path.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codec/binary/chunks.h"
#include "codec/binary/format.h"
#include "codec/binary/recent_chunks.h"
#include "golden/generate/edits.h"
#include "golden/generate/model.h"
#include "golden/generate/place.h"
#include "golden/generate/random.h"
#include "golden/load/load.h"
#include "golden/save/save.h"
#include "golden/text/writer.h"
#include "golden/view/entries.h"
#include "golden/view/plan.h"
#include "golden/view/twin_rows.h"
#include "golden/view/view.h"
#include "golden/view/visibility.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline golden {
namespace {

using SharedDocument = std::shared_ptr<const Document>;

SharedDocument RandomDocument(Random& random) {
  return std::make_shared<Document>(
      random.Percent(50) ? GenerateModel(random, {.max_instances = 400, .wild = true})
                         : GeneratePlace(random.Bits(), random.Percent(10) ? 5000 : 500));
}

absl::StatusOr<SharedDocument> LoadCopy(const std::string& bytes, const ReadOptions& options = {}) {
  const auto copy = std::make_shared<std::string>(bytes);
  return LoadDocumentFromBytes(*copy, copy, "", options);
}

// Some chunks of `file` become those of `other`. They are then known bytes in the wrong place.
std::string WithChunksOf(const std::string& file, const std::string& other, Random& random) {
  const std::vector<Chunk> ours = Must(ListChunks(file)).chunks;
  const std::vector<Chunk> theirs = Must(ListChunks(other)).chunks;
  const auto size_of = [](const Chunk& chunk) { return kChunkHeaderSize + chunk.stored.size(); };
  std::string mixed = file;
  for (size_t i = std::min(ours.size(), theirs.size()); i-- > 0;) {
    if (!random.Percent(ours[i].name == kPropertyChunk ? 1 : 3)) continue;
    mixed.replace(ours[i].offset, size_of(ours[i]), other, theirs[i].offset, size_of(theirs[i]));
  }
  return mixed;
}

void ExpectSameCells(const Document& a, const Document& b) {
  ASSERT_EQ(a.tables.size(), b.tables.size());
  EXPECT_EQ(a.warnings, b.warnings);
  EXPECT_EQ(a.metadata, b.metadata);
  for (size_t table = 0; table < a.tables.size(); ++table) {
    const Table &x = a.tables[table], &y = b.tables[table];
    ASSERT_TRUE(std::ranges::equal(x.instances, y.instances));
    ASSERT_TRUE(std::ranges::equal(x.columns, y.columns, [&](const Column& p, const Column& q) {
      for (uint32_t row = 0; row < x.instances.size(); ++row) {
        if (!Identical(p[row], q[row])) return false;
      }
      return p.name == q.name;
    })) << x.class_name;
  }
}

size_t CountSharedColumns(const Document& a, const Document& b) {
  size_t count = 0;
  for (size_t table = 0; table < std::min(a.tables.size(), b.tables.size()); ++table) {
    for (const Column& column : a.tables[table].columns) {
      const Column* other = b.tables[table].Find(column.name);
      count += other != nullptr && other->cells == column.cells ? 1 : 0;
    }
  }
  return count;
}

void ExpectSameHashes(const View& a, const View& b) {
  ASSERT_EQ(a.references().size(), b.references().size());
  for (InstanceId id = 0; id < a.instance_count(); ++id) {
    ASSERT_EQ(a.content_hash(id), b.content_hash(id));
    ASSERT_EQ(a.stable_hash(id), b.stable_hash(id));
    ASSERT_EQ(a.unplaced_hash(id), b.unplaced_hash(id));
    ASSERT_EQ(a.noise_hash(id), b.noise_hash(id));
  }
}

TEST(ShortcutsTest, RowsThatShiftedHashTheSameAsAlone) {
  for (uint64_t seed = 0; seed < Trials(100) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const SharedDocument base = RandomDocument(random);
    const PlantOptions edits{.seed = seed,
                             .edit_count = 1 + static_cast<uint32_t>(seed % 30),
                             .shuffle_siblings = false};
    const auto saved = [&](const Document& document) {
      return Must(LoadCopy(
          Must(EncodeDocument(document, seed % 4 == 0 ? Encoding::kXml : Encoding::kBinary))));
    };
    const SharedDocument edited = saved(*Must(PlantEdits(base, edits)).new_document);
    const auto earlier = Must(View::Create(saved(*base), {}));
    ExpectSameHashes(*Must(View::Create(edited, {}, {}, earlier.get())),
                     *Must(View::Create(edited, {})));
  }
}

TEST(ShortcutsTest, TwinRowsAreFoundAroundAnInsertionARemovalAndAnEdit) {
  std::vector<int64_t> before(100), after;
  std::iota(before.begin(), before.end(), 0);
  after = before;
  after[80] = -1;
  after.erase(after.begin() + 50, after.begin() + 60);
  after.insert(after.begin() + 20, 5, -2);
  const std::vector<InstanceId> ids(100);
  const auto table_of = [&](const std::vector<int64_t>& cells) {
    const Column column{"Value", std::as_bytes(std::span(cells)).data(), sizeof(int64_t),
                        Type::kInt64};
    return Table{"IntValue", std::span(ids).first(cells.size()), {column}};
  };
  const BlobHashes blobs;
  std::vector<std::array<uint32_t, 3>> runs;
  for (const TwinRows& run : FindTwinRows({table_of(before), blobs}, {table_of(after), blobs})) {
    runs.push_back({run.first_row, run.earlier_row, run.count});
  }
  EXPECT_EQ(runs, (decltype(runs){{0, 0, 20}, {25, 20, 30}, {55, 60, 20}, {76, 81, 19}}));
}

TEST(ShortcutsTest, AFileReadsTheSameAfterAnotherSaveAsAlone) {
  size_t shared_count = 0, refused_count = 0;
  for (uint64_t seed = 0; seed < Trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const SharedDocument base = RandomDocument(random);
    const WriteOptions write{.compression = static_cast<ChunkCompression>(seed % 3)};
    const PlantOptions edits{.seed = seed, .edit_count = 2, .shuffle_siblings = seed % 5 == 0};
    const std::string first = Must(EncodeDocument(*base, Encoding::kBinary, write));
    const std::string edited =
        Must(EncodeDocument(*Must(PlantEdits(base, edits)).new_document, Encoding::kBinary, write));
    for (int trial = 0; trial < 8; ++trial) {
      std::string second = trial % 4 == 1 ? WithChunksOf(edited, first, random) : edited;
      if (trial % 4 == 2) second[random.Below(second.size())] ^= 0x10;
      RecentChunks chunks;
      ReadOptions options{.recent_chunks = &chunks};
      SharedDocument earlier = Must(LoadCopy(first, options));
      if (trial % 4 == 3) {
        const uint64_t size = Must(ListChunks(second)).decompressed_size;
        options.limits.max_bytes = size + random.Below(size);
      }
      const auto plain = LoadCopy(second, {options.limits}), shared = LoadCopy(second, options);
      ASSERT_EQ(shared.status(), plain.status());
      refused_count += plain.ok() ? 0 : 1;
      if (!plain.ok()) continue;
      shared_count += CountSharedColumns(*earlier, **shared);
      const auto view = Must(View::Create(*shared, {}, {}, Must(View::Create(earlier, {})).get()));
      // What was shared must outlive the earlier file.
      earlier.reset();
      for (int i = 0; i < 2; ++i) chunks.Add(nullptr);
      const auto plain_view = Must(View::Create(*plain, {}));
      ExpectSameCells(**plain, **shared);
      ASSERT_TRUE(Must(GoldenText(*view)) == Must(GoldenText(*plain_view)));
      ExpectSameHashes(*view, *plain_view);
    }
  }
  EXPECT_GT(shared_count, 10 * Trials(60));
  EXPECT_GT(refused_count, 0);
}

// Reads every field of every instance in full, with no run, memo or direct field.
void ExpectPlainHashes(const SharedDocument& document, const ViewOptions& options) {
  const auto view = Must(View::Create(document, options));
  ViewPlan plan{document.get(), options.raw, options.scriptable_only};
  for (const Table& table : document->tables) {
    plan.tables.push_back(PlanTable(table, plan, plan.arena));
    for (Field& field : plan.tables.back().fields) field.is_direct = false;
  }
  AssignRoles(plan);
  plan.rojo_ids.Read(plan);
  for (InstanceId id = 0; id < document->instance_count(); ++id) {
    Arena scratch;
    Entries entries;
    EntryReader(plan, scratch).AppendAll(id, entries);
    SortByName(entries);
    std::vector<Property> properties;
    view->Properties(id, scratch, properties);
    auto property = properties.begin();
    Hash128 content;
    uint64_t noise = 0, stable = 0, unplaced = 0;
    for (const Entry& entry : entries) {
      if (entry.hides()) noise += HashProperty(entry.name_hash(), entry.exact, plan.blobs).low;
      if (!entry.shown) continue;
      ASSERT_TRUE(property != properties.end() && Identical(property->value, entry.shown));
      ++property;
      const Hash128 hash = HashProperty(entry.name_hash(), entry.shown, plan.blobs);
      content += hash;
      stable += entry.is_unstable ? 0 : hash.low;
      unplaced += entry.is_unstable || entry.field->is_placement ? 0 : hash.low;
    }
    ASSERT_TRUE(property == properties.end());
    ASSERT_EQ(view->content_hash(id), content);
    ASSERT_EQ(view->stable_hash(id), stable);
    ASSERT_EQ(view->unplaced_hash(id), unplaced);
    ASSERT_EQ(view->noise_hash(id), noise);
  }
}

TEST(ShortcutsTest, AViewHoldsWhatReadingEachValueInFullGives) {
  for (EdgeCaseModel& model : EdgeCaseModels()) {
    SCOPED_TRACE(model.name);
    ExpectPlainHashes(std::make_shared<Document>(std::move(model.document)), {});
  }
  for (uint64_t seed = 0; seed < Trials(60) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Encoding encoding = seed % 2 == 0 ? Encoding::kBinary : Encoding::kXml;
    ExpectPlainHashes(Must(LoadCopy(Must(EncodeDocument(*RandomDocument(random), encoding)))),
                      {.raw = seed % 3 == 1, .scriptable_only = seed % 3 == 2});
  }
}

}  // namespace
}  // namespace gd::inline golden
