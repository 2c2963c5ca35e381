extends SceneTree
# Runs each method whose name starts with `test_`. A script's error only ends its method, so each
# returns true at its end.

var _failures := 0


func _initialize() -> void:
	await process_frame
	for method in get_method_list():
		if method.name.begins_with("test_"):
			equal(await call(method.name), true, method.name)
	print("failures: ", _failures)
	quit(mini(_failures, 1))


func equal(found: Variant, expected: Variant, what := "") -> void:
	if typeof(found) != typeof(expected) or found != expected:
		_failures += 1
		print(
			(
				"FAILED %s: %s, not %s; %s"
				% [what, var_to_str(found), var_to_str(expected), get_stack()]
			)
		)


func failed(result: Variant, kind: String) -> RulesmithError:
	var error := RulesmithError.take()
	equal([not result, error.kind if error else "no error"], [true, kind])
	return error


func save(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
