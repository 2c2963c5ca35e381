@tool
extends Timer
# Prints the errors and warnings of each pack in the project, at first and after each save.

var _files: PackedStringArray
# By one of their files.
var _packs: Dictionary[String, RulesmithLivePack]


func _ready() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_find_packs)
	timeout.connect(_look)
	start(0.5)
	_find_packs()


func _find_packs() -> void:
	var files: PackedStringArray = _rules_in(
		EditorInterface.get_resource_filesystem().get_filesystem()
	)
	if files == _files:
		return
	_files = files
	_packs.clear()
	var covered: PackedStringArray = []
	for file: String in files:
		if file in covered:
			continue
		var pack: RulesmithLivePack = RulesmithLivePack.open({"pack-of": file})
		if pack:
			_packs[file] = pack
		if pack and not pack.error:
			for own: String in pack.outline().files:
				covered.append(RulesmithError._in_project(own))
	_report(_packs.values())


func _rules_in(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var files: PackedStringArray = []
	for file: int in folder.get_file_count():
		if folder.get_file(file).get_extension().to_lower() == "rules":
			files.append(folder.get_file_path(file))
	for inner: int in folder.get_subdir_count():
		files.append_array(_rules_in(folder.get_subdir(inner)))
	return files


func _look() -> void:
	var saved: Array = []
	for pack: RulesmithLivePack in _packs.values():
		var earlier: RulesmithError = pack.error
		if pack.update() or pack.error != earlier:
			saved.append(pack)
	_report(saved)


# Packs may share files, and each report is printed once.
func _report(packs: Array) -> void:
	var printed: Array[Dictionary] = []
	for pack: RulesmithLivePack in packs:
		var diagnostics: Array = pack.error.diagnostics if pack.error else pack.check()
		if pack.error and diagnostics.is_empty():
			pack.error._print()
		for diagnostic: Dictionary in diagnostics:
			if diagnostic not in printed:
				printed.append(diagnostic)
				RulesmithError._print_diagnostic(diagnostic)
