#include "golden/save/spellings.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/convert.h"
#include "codec/model/refusal.h"
#include "golden/schema/schema.h"

namespace gd::inline golden {
namespace {

// Studio rounds a Color3 that it loads into a part.
Value AsSaved(Value value, Type type, Arena& arena) {
  if (!value) return {};
  if (value.type() != Type::kColor3 || type != Type::kColor3uint8) {
    return ConvertExactly(value, type, arena);
  }
  const auto byte = [](float channel) {
    return static_cast<uint8_t>(channel > 0 ? std::lround(std::min(channel, 1.0F) * 255) : 0);
  };
  const auto [r, g, b] = value.as<Color3>();
  return Store(arena, type, Color3uint8{byte(r), byte(g), byte(b)});
}

// Studio saves the other retired properties beside their successors, as mere approximations.
bool IsExact(Migration migration) {
  return migration == Migration::kNone || migration == Migration::kContentIdToContent ||
         migration == Migration::kAssetIdToContent;
}

// Whether dropping `old_column` in favour of `heir` would lose a value. A default is only a filler.
bool Contradicts(const Column& old_column, const Column& heir, const Table& table, Value filler,
                 absl::FunctionRef<Value(Value)> inherit) {
  Arena arena;
  for (uint32_t row = 0; row < table.instances.size(); ++row) {
    const Value meaning = inherit(old_column[row]);
    if (!meaning || (!Identical(meaning, filler ? filler : ZeroValue(meaning.type())) &&
                     !Identical(meaning, AsSaved(heir[row], meaning.type(), arena)))) {
      return true;
    }
  }
  return false;
}

// Beside a FontFace with no family, the retired Font is what counts.
Column WithEmptyFacesFilled(const Column& faces, const Column& fonts, size_t row_count,
                            Arena& arena) {
  const std::span<Font> cells = arena.Allocate<Font>(row_count);
  for (uint32_t row = 0; row < row_count; ++row) {
    cells[row] = faces[row].as<Font>();
    if (!cells[row].family.empty()) continue;
    if (const Value face = Migrate(Migration::kFontToFontFace, fonts[row], arena)) {
      cells[row] = face.as<Font>();
    }
  }
  return {faces.name, std::as_bytes(cells).data(), sizeof(Font), Type::kFont};
}

class Unifier {
 public:
  Unifier(std::span<Table> tables, Arena& arena)
      : tables_(tables), class_(tables.front().class_name), arena_(arena) {}

  absl::Status Run() {
    // Aliases first, so that each successor has one name when the retired properties look for it.
    Survey();
    for (const auto& [name, use] : uses_) {
      if (name != use.schema.saved_name && spellings_[use.schema.name].size() > 1 &&
          !SpellingsAreComplete(use.schema.name)) {
        GD_RETURN_IF_ERROR(Replace(name, use, Migration::kNone, {use.schema}));
      }
    }
    Survey();
    for (const auto& [name, use] : uses_) {
      std::vector<PropertySchema> successors;
      for (const std::string_view successor : use.schema.successors) {
        if (const auto schema = class_.Find(successor)) successors.push_back(*schema);
      }
      if (!successors.empty() && !CanStay(use, successors)) {
        GD_RETURN_IF_ERROR(Replace(name, use, use.schema.migration, successors));
      }
    }
    return absl::OkStatus();
  }

 private:
  struct Use {
    PropertySchema schema;
    std::vector<Table*> tables;
  };

  void Survey() {
    uses_.clear();
    spellings_.clear();
    for (Table& table : tables_) {
      for (const Column& column : table.columns) uses_[column.name].tables.push_back(&table);
    }
    for (auto use = uses_.begin(); use != uses_.end();) {
      const std::optional<PropertySchema> schema = class_.Find(use->first);
      if (!schema) {
        use = uses_.erase(use);
        continue;
      }
      spellings_[schema->name].insert(use->first);
      (use++)->second.schema = *schema;
    }
  }

  // Whether each spelling of the property that any table has is in all of them.
  bool SpellingsAreComplete(std::string_view api_name) {
    return std::ranges::all_of(spellings_[api_name], [&](std::string_view name) {
      return uses_.at(name).tables.size() == tables_.size();
    });
  }

  // Whether a retired property and its successors can have their gaps filled as they are.
  bool CanStay(const Use& retired, const std::vector<PropertySchema>& successors) {
    return std::ranges::all_of(successors, [&](const PropertySchema& successor) {
      if (retired.tables.size() == tables_.size()) return SpellingsAreComplete(successor.name);
      if (!spellings_[successor.name].empty()) return false;
      Value filler = class_.Default(retired.schema.name, arena_);
      if (!filler) filler = ZeroValue(retired.schema.type);
      const Value meaning = Migrate(retired.schema.migration, filler, arena_);
      return meaning && Identical(meaning, class_.Default(successor.name, arena_));
    });
  }

  // Takes the column out of each table, and gives its meaning to the heirs that the table lacks.
  absl::Status Replace(std::string_view name, const Use& use, Migration migration,
                       const std::vector<PropertySchema>& heirs) {
    for (Table* table : use.tables) {
      const Column old_column = *table->Find(name);
      std::erase_if(table->columns, [&](const Column& column) { return column.name == name; });
      for (const PropertySchema& heir : heirs) {
        const std::set<std::string_view>& names = spellings_[heir.name];
        const bool keeps_spelling = migration != Migration::kNone && !names.empty();
        const std::string_view heir_name = keeps_spelling ? *names.begin() : heir.saved_name;
        const auto inherit = [&](Value value) {
          return AsSaved(Migrate(migration, value, arena_), heir.type, arena_);
        };
        const auto refuse = [&](std::string_view reason) {
          return CannotHoldError(Encoding::kBinary,
                                 Concat(PropertyLabel(table->class_name, name),
                                        ", which only some instances have, with a value that ",
                                        reason, " ", heir_name));
        };
        if (const Column* present = table->Find(heir_name)) {
          const Value filler = class_.Default(heir.name, arena_);
          if (IsExact(migration) && Contradicts(old_column, *present, *table, filler, inherit)) {
            return refuse("contradicts");
          }
          if (migration == Migration::kFontToFontFace && present->type == Type::kFont) {
            table->columns[present - table->columns.data()] =
                WithEmptyFacesFilled(*present, old_column, table->instances.size(), arena_);
          }
          continue;
        }
        std::optional<Column> column =
            MapColumn(old_column, table->instances.size(), heir.type, inherit, arena_);
        if (!column && migration == Migration::kNone) column = old_column;
        if (!column) return refuse("has no counterpart in");
        column->name = heir_name;
        table->columns.insert(
            std::ranges::lower_bound(table->columns, heir_name, {}, &Column::name), *column);
      }
    }
    return absl::OkStatus();
  }

  std::span<Table> tables_;
  ClassSchema class_;
  Arena& arena_;
  std::map<std::string_view, Use> uses_;  // By the name in the tables; only what the schema knows.
  std::map<std::string_view, std::set<std::string_view>> spellings_;  // By API name.
};

}  // namespace

absl::Status UnifySpellings(std::span<Table> tables, Arena& arena) {
  return Unifier(tables, arena).Run();
}

}  // namespace gd::inline golden
