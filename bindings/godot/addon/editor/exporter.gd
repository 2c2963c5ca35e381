@tool
extends EditorExportPlugin
# Exports each `.rules` file as a link to one bundle of its whole pack, tables included.

var _bundles: PackedStringArray


func _get_name() -> String:
	return "Rulesmith"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	_bundles.clear()


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.get_extension().to_lower() != "rules":
		return
	skip()
	var pack: RulesmithPack = RulesmithPack.from_origin({"pack-of": path})
	if not pack:
		var message: String = "%s is left out: %s" % [path, RulesmithError.take()]
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, _get_name(), message
		)
		return
	var bundle: String = pack.to_bundle()
	var target: String = "res://.godot/exported/rulesmith/%s.rulesbundle" % bundle.md5_text()
	if target not in _bundles:
		_bundles.append(target)
		add_file(target, bundle.to_utf8_buffer(), false)
	add_file(path + ".remap", ('[remap]\n\npath="%s"\n' % target).to_utf8_buffer(), false)
