/* JSON, where Godot's own falls short. */
#pragma once

#include "godot.h"

/* Makes Dictionaries and Arrays of the library's JSON, which is well formed. Unlike Godot's parser, it gives whole
 * numbers as integers and rounds the others correctly. False if they nest too deeply, which leaves nil. */
bool make_parsed(Variant *result, const char *json);

/* What Godot's JSON.stringify wrote, with the control characters that it leaves in strings escaped. Give it to
 * `godot.mem_free`. */
char *strict_json_of(GDExtensionConstVariantPtr string, size_t *length);
