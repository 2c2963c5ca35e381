extends "suite.gd"
# What holds only while a game runs from its project's folder.


func test_a_loaded_pack_follows_each_save() -> bool:
	var pack: RulesmithPack = load("res://words/start.rules")
	save("res://words/word.rules", "\n<word> ::= <wrod>")
	var error: RulesmithError = await pack.refused
	equal([error.file, error.line], ["res://words/word.rules", 2])
	equal(pack.generator().text("", 0), "one")
	save("res://words/word.rules", '<word> ::= "two"')
	await pack.reloaded
	equal(pack.generator().text("", 0), "two")
	return true


func test_a_saved_table_reloads() -> bool:
	var pack: RulesmithPack = load("res://features/drop.rules")
	save("res://features/bases.csv", "id,damage\nclub,3\n")
	await pack.reloaded
	equal(pack.generator().sample("", 0).parts[0]["values"].damage, 3)
	return true
