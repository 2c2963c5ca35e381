extends "suite.gd"
# What holds in the project's folder and in an export alike.

const CHEST := """
input level: whole 1..9 = 2
symbol Gold { amount: whole level..level; purity = -0.25; tint: red }
symbol Gem
<chest> ::= Gold "<Gold.amount> écus 🪙" | Gem @ never
"""
const CURSED := {"biome": "crypt", "cursed": true, "player": "Ada"}
const FEATURES := "res://features/drop.rules"


func compile(rules: String) -> RulesmithPack:
	return RulesmithPack.from_sources({"a.rules": rules})


func test_whole_numbers_are_integers() -> bool:
	var generator := compile(CHEST).generator({"set": {"level": 5}})
	var sample := generator.sample('\ufeffé"\\🌍', 9223372036854775807)
	equal(sample.seed, '\ufeffé"\\🌍')
	equal(sample.index, 9223372036854775807)
	equal(sample.text, "5 écus 🪙")
	equal(sample.culture, null)
	equal(sample.parts[0]["values"].amount, 5)
	equal(sample.parts[0]["values"].purity, -0.25)
	equal(generator.odds().rules.chest[0].weight, 1)
	return true


func test_control_characters_cross() -> bool:
	var odd := "a\\v" + char(1) + char(11) + "\n"
	equal(compile(CHEST).generator().complete(["Gem"], odd, 0).seed, odd)
	equal(compile('<a> ::= "a\\u{0}b\\\\n"').generator().text("", 0), "a\ufffdb\\n")
	return true


func test_mistakes_have_their_place() -> bool:
	var error := failed(compile('<sword> ::= "x"\n<a> ::= <swrod>'), "rules")
	equal([error.code, error.file, error.line, error.column], ["undefined-name", "a.rules", 2, 10])
	equal("sword" in error.help, true)
	equal(RulesmithError.take(), null)
	failed(RulesmithPack.from_sources({"a.rules": PackedByteArray([35, 233])}), "rules")
	equal(RulesmithPack.check_origin({"sources": {"a.rules": "<a> ::= <b>"}})[0].line, 1)
	var pack := compile(CHEST)
	failed(pack.generator({"set": {"level": 10}}), "usage")
	failed(pack.generator({"set": {"level": NAN}}), "usage")
	failed(pack.generator({"set": {"level": Vector2.ONE}}), "usage")
	failed(pack.generator().text("", -1), "usage")
	failed(pack.generator().complete([], "", -1), "usage")
	failed(RulesmithPack.open_frozen("{"), "format")
	equal(pack.generator().text("", 0), "2 écus 🪙")
	return true


func test_empty_and_orphaned_objects_do_no_harm() -> bool:
	failed(RulesmithPack.new().generator(), "usage")
	failed(RulesmithPack.new().check(), "usage")
	failed(RulesmithLivePack.new().update(), "usage")
	failed(RulesmithGenerator.new().text("", 0), "usage")
	failed(RulesmithGenerator.new().odds(), "usage")
	failed(RulesmithRun.new().next(null), "usage")
	failed(RulesmithRun.new().to_json(), "usage")
	var pack := compile(CHEST)
	var generator := pack.generator()
	failed(RulesmithGenerator.new(pack._handle).sample("", 0), "usage")
	var gone := weakref(pack._handle)
	pack = null
	equal([gone.get_ref(), generator.text("", 0)], [null, "2 écus 🪙"])
	return true


func test_a_pack_tells_of_itself_and_can_be_saved() -> bool:
	var pack := compile(CHEST)
	equal(RulesmithPack.version(), OS.get_cmdline_user_args()[0])
	equal(pack.outline().inputs[0].high, 9)
	equal(pack.page("Gem").get_size(), Vector2i(128, 128))
	var blank := Image.create_empty(512, 512, false, Image.FORMAT_RGBA8).save_png_to_buffer()
	equal(pack.page("Gem", RulesmithSheet.from_png(blank)).is_invisible(), true)
	equal(pack.duplicate().fingerprint(), pack.fingerprint())
	equal(ResourceSaver.save(pack, "user://saved.tres"), OK)
	equal(load("user://saved.tres").fingerprint(), pack.fingerprint())
	return true


func test_threads_share_a_generator() -> bool:
	var generator := compile('<a> ::= ("x" | "y"){1..9}').generator()
	var tell := func() -> Array:
		return range(500).map(func(index): return generator.sample("", index))
	var threads := [Thread.new(), Thread.new(), Thread.new()]
	threads.map(func(thread): return thread.start(tell))
	equal(
		threads.map(func(thread): return thread.wait_to_finish() == tell.call()), [true, true, true]
	)
	return true


func test_a_live_pack_keeps_its_last_good_rules() -> bool:
	var pack := RulesmithLivePack.open({"sources": {"a.rules": "<a> ::= <"}})
	var events := []
	pack.reloaded.connect(func(): events.append("reloaded"))
	pack.refused.connect(func(error): events.append(error.code))
	failed(pack.generator(), "rules")
	for rules in ['<a> ::= "one"', '<a> ::= "one"', "<a> ::= <b>"]:
		pack.update({"sources": {"a.rules": rules}})
	equal([events, pack.revision], [["reloaded", "undefined-name"], 1])
	equal(pack.generator().text("", 0), "one")
	return true


func test_any_file_of_a_folder_loads_its_pack() -> bool:
	equal(load("res://words/start.rules").generator().text("", 0), "one")
	equal(load("res://words/word.rules").generator().text("", 0), "one")
	return true


func test_the_demo_opens_a_chest() -> bool:
	var scene: Node = load("res://chests.tscn").instantiate()
	root.add_child(scene)
	var chest: Button = scene.get_node("%Room").get_child(4)
	chest.button_pressed = true
	equal(chest.text, "58 gold pieces")
	equal(scene.get_node("%Status").text, "You have found 58 gold pieces.")
	scene.free()
	return true


func test_the_manual_gives_a_first_drop() -> bool:
	var node: Node = load("res://manual.gd").new()
	root.add_child(node)
	equal(node.loot.reloaded.is_connected(node.open_chest), true)
	node.free()
	return true


func test_a_run_goes_on_from_its_save() -> bool:
	var generator: RulesmithGenerator = load(FEATURES).generator({"set": CURSED})
	var run := RulesmithRun.start("world 42")
	equal(run.next(generator).text, "cursed")
	run = RulesmithRun.from_json(run.to_json())
	equal(run.position(), {"seed": "world 42", "index": 1})
	var parts: Array = run.next(generator).parts
	equal([parts[0]["values"].damage in [7, 9], parts[1]["values"].before], [true, 1])
	failed(RulesmithRun.from_json("{"), "format")
	return true


func test_descriptions_follow_the_language() -> bool:
	var pack: RulesmithPack = load(FEATURES)
	var french := pack.generator({"set": CURSED, "language": "fr"})
	equal(pack.generator({"set": CURSED}).describe("tooltip", "", 0), "hello Ada")
	equal(french.sample("", 0, ["tooltip"]).texts, {"tooltip": "bonjour Ada"})
	equal(french.complete(["Count"], "", 0, ["tooltip"]).texts, {"tooltip": "bonjour Ada"})
	equal(RulesmithRun.start("").next(french, ["tooltip"]).texts, {"tooltip": "bonjour Ada"})
	equal("<svg" in french.svg("", 0), true)
	return true


func test_a_compiled_pack_opens_unless_it_is_damaged() -> bool:
	var bytes := FileAccess.get_file_as_bytes("res://features.rulespack")
	for pack in [RulesmithPack.from_compiled(bytes), load("res://features.rulespack")]:
		equal(pack.generator({"set": CURSED}).describe("tooltip", "", 0), "hello Ada")
		equal(pack.duplicate().fingerprint(), pack.fingerprint())
	var error := failed(RulesmithPack.from_compiled(bytes.slice(0, -1)), "format")
	equal("cut short" in error.message, true)
	failed(RulesmithPack.from_compiled(PackedByteArray()), "format")
	return true


func test_questions_are_answered() -> bool:
	var generator := compile("symbols A, B\n<a> ::= A @ 3 | B").generator()
	equal(generator.chance("any(p in <B>)").chance, 0.25)
	equal(generator.find("any(p in <B>)", "", 0).parts[0].name, "B")
	equal(generator.find("any(p in <A>) and any(p in <B>)", "", 0, 10), {})
	equal(RulesmithError.take(), null)
	failed(generator.chance("any("), "rules")
	return true
