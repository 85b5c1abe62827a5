/* Prints one line for each change between two files, and exits as `diff` does.
 *
 *   cc list_changes.c $(pkg-config --cflags --libs goldendiff) -o list_changes
 */

#include <goldendiff.h>
#include <stdio.h>

static int print(void* file, const char* data, size_t size) {
  return fwrite(data, 1, size, file) != size;
}

static const char* operation_name(gd_operation operation) {
  switch (operation) {
    case GD_OPERATION_ADD:
      return "add";
    case GD_OPERATION_REMOVE:
      return "remove";
    case GD_OPERATION_MOVE:
      return "move";
    case GD_OPERATION_RENAME:
      return "rename";
    case GD_OPERATION_SET:
      return "set";
    default:
      return "change";
  }
}

static gd_status print_path(const gd_diff* diff, size_t index, gd_error** error) {
  const gd_side side = gd_change_operation(diff, index) == GD_OPERATION_REMOVE ? GD_OLD : GD_NEW;
  const gd_instance instance = gd_change_instance(diff, index, side);
  if (instance == GD_NO_INSTANCE) {
    printf("(file)");
    return GD_OK;
  }
  gd_document* document = NULL;
  gd_status status = gd_diff_document(diff, side, &document, error);
  if (status != GD_OK) return status;
  status = gd_instance_path(document, instance, print, stdout, error);
  gd_document_free(document);
  return status;
}

static gd_status print_new_value(const gd_diff* diff, size_t index, gd_error** error) {
  size_t size = 0;
  const char* property = gd_change_property(diff, index, &size);
  printf(" %.*s = ", (int)size, property);
  gd_values* values = NULL;
  gd_status status = gd_change_values(diff, index, &values, error);
  if (status != GD_OK) return status;
  status = gd_value_text(gd_values_at(values, GD_NEW), print, stdout, error);
  gd_values_free(values);
  return status;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s OLD NEW\n", argv[0]);
    return 2;
  }
  gd_diff* diff = NULL;
  gd_error* error = NULL;
  gd_status status = gd_diff_files(GD_STR(argv[1]), GD_STR(argv[2]), NULL, &diff, &error);
  const size_t count = gd_diff_change_count(diff);
  for (size_t index = 0; index < count && status == GD_OK; ++index) {
    const gd_operation operation = gd_change_operation(diff, index);
    printf("%s ", operation_name(operation));
    status = print_path(diff, index, &error);
    if (status == GD_OK && operation == GD_OPERATION_SET) {
      status = print_new_value(diff, index, &error);
    }
    putchar('\n');
  }
  gd_diff_free(diff);
  if (status != GD_OK) {
    fprintf(stderr, "%s\n", gd_error_message(error, NULL));
    gd_error_free(error);
    return 2;
  }
  return count > 0;
}
