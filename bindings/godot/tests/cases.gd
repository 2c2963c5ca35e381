extends SceneTree
# Runs the shared cases, whose bundles are resources in res://cases, and writes the results for
# bindings/c/tests/judge.js. The arguments are the path of cases.json, and that of the results.

var _output: FileAccess


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	var rows: Array = JSON.parse_string(FileAccess.get_file_as_string(paths[0]))
	var packs := {}
	_output = FileAccess.open(paths[1], FileAccess.WRITE)
	for number in rows.size():
		var row: Dictionary = rows[number]
		if not packs.get(row.bundle):
			packs[row.bundle] = load(
				"res://cases/%s.rulesbundle" % row.bundle.get_file().get_basename()
			)
		if packs[row.bundle]:
			_run_case(number, row, packs[row.bundle])
		var error := RulesmithError.take()
		if error:
			var members := {}
			for member in ["kind", "code", "file", "line", "column"]:
				members[member] = error.get(member)
			_write(number, 0, "error", members)
	_output.close()
	quit()


func _run_case(number: int, row: Dictionary, pack: RulesmithPack) -> void:
	if row.call == "check":
		_write(number, 0, "value", pack.check())
		return
	if row.call == "page":
		var png := pack.page_png(row.argument)
		if png:
			_output.store_line("%d\t0\thex\t%s" % [number, png.hex_encode()])
		return
	var generator := pack.generator(row.context if row.context else {})
	var run := RulesmithRun.start(row.seed) if row.call == "run" else null
	for step in int(row.count) if generator else 0:
		var index: int = row.from.to_int() + step
		var result: Variant
		match row.call:
			"sample":
				result = generator.sample(row.seed, index)
			"text":
				result = generator.text(row.seed, index)
			"describe":
				result = generator.describe(row.argument, row.seed, index)
			"complete":
				result = generator.complete(row.argument, row.seed, index)
			"freeze":
				result = RulesmithPack.open_frozen(generator.freeze(row.argument, row.seed, index))
			"odds":
				result = generator.odds()
			"run":
				run = RulesmithRun.from_json(run.to_json())
				result = run.next(generator)
		if row.error and not result:
			return
		_write(number, step, "value", result)


func _write(number: int, step: int, form: String, result: Variant) -> void:
	_output.store_line(
		"%d\t%d\t%s\t%s" % [number, step, form, JSON.stringify(result, "", false, true)]
	)
