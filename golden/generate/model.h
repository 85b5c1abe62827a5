#ifndef GOLDENDIFF_GOLDEN_GENERATE_MODEL_H_
#define GOLDENDIFF_GOLDEN_GENERATE_MODEL_H_

#include <cstdint>
#include <string>
#include <vector>

#include "codec/model/document.h"
#include "golden/generate/random.h"

namespace gd::inline golden {

struct ModelOptions {
  uint32_t max_instances = 40;
  // Adds awkward names, attributes, tags, and properties of every type with their edge cases.
  // Without it, few classes, names and values recur, which is what makes matching hard.
  bool wild = false;
};

// A small random forest with references, which both encodings can hold.
Document GenerateModel(Random& random, const ModelOptions& options = {});

struct EdgeCaseModel {
  std::string name;  // A type's name, "Attributes" or "Names". It is safe as a file name.
  Document document;
};

// One small model for each type, with an instance for each edge case. Both encodings hold them.
std::vector<EdgeCaseModel> EdgeCaseModels();

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_MODEL_H_
