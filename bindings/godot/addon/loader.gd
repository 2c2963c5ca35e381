@tool
class_name RulesmithLoader
extends ResourceFormatLoader
## Loads [code].rules[/code], [code].rulesbundle[/code] and [code].rulespack[/code] files as a
## [RulesmithPack].
##
## Godot finds it by itself.


func _get_recognized_extensions() -> PackedStringArray:
	return ["rules", "rulesbundle", "rulespack"]


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() in _get_recognized_extensions() else ""


func _get_resource_script_class(path: String) -> String:
	return "RulesmithPack" if _get_resource_type(path) else ""


func _load(path: String, _original_path: String, _uses_threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	if path.get_extension().to_lower() == "rulesbundle":
		var bundled: RulesmithPack = RulesmithPack.from_bundle(FileAccess.get_file_as_string(path))
		return bundled as Variant if bundled else ERR_PARSE_ERROR
	if path.get_extension().to_lower() == "rulespack":
		var opened: RulesmithPack = RulesmithPack.from_compiled(FileAccess.get_file_as_bytes(path))
		return opened as Variant if opened else ERR_FILE_CORRUPT
	if _is_packed(path):
		push_error("%s was exported without its pack: enable the Rulesmith plug-in first" % path)
		return ERR_UNCONFIGURED
	# Broken rules load too, so that their scene opens, and the next save can mend the running game.
	var pack: RulesmithLivePack = RulesmithLivePack.open({"pack-of": path})
	if not pack:
		return ERR_CANT_OPEN
	if pack.error and not Engine.is_editor_hint():
		pack.error._print()
	pack.follow()
	return pack


static func _is_packed(path: String) -> bool:
	return path.begins_with("res://") and not FileAccess.file_exists("res://project.godot")
