@tool
class_name RulesmithGenerator
extends RefCounted
## A pack's tables for one context, from [method RulesmithPack.generator].
##
## The same seed and index always give the same result. Results are the program's JSON as
## Dictionaries, with whole numbers as integers. Threads may share a generator. For what a failed
## call does, see [RulesmithError].

const Library := preload("library.gd")
const Native := preload("native.gd")

var _handle: RefCounted


func _init(handle: RefCounted = null) -> void:
	_handle = handle if handle else Library.empty_handle()


## A sample's text alone, by the fastest path.
func text(seed_text: String, index: int) -> String:
	var reply: Variant = _handle.call(&"draw", seed_text, index, false)
	return reply if reply is String else Native.checked(reply, "")


## A sample, with these descriptions in its "texts".
func sample(seed_text: String, index: int, descriptions: PackedStringArray = []) -> Dictionary:
	if descriptions.is_empty():
		return Native.checked(_handle.call(&"draw", seed_text, index, true), {})
	var members: Dictionary = {"seed": seed_text, "index": index, "describe": descriptions}
	return Native.ask(_handle, "sample", members, {})


## A sample drawn around what a player wrote, with its "status" and "findings".
func complete(
	writing: PackedStringArray, seed_text: String, index: int, descriptions: PackedStringArray = []
) -> Dictionary:
	var members: Dictionary = _about(seed_text, index, writing)
	if descriptions:
		members.describe = descriptions
	return Native.ask(_handle, "complete", members, {})


## The same completion as text to save, which [method RulesmithPack.open_frozen] opens.
func freeze(writing: PackedStringArray, seed_text: String, index: int) -> String:
	return Native.ask_json(_handle, "freeze", _about(seed_text, index, writing))


## One description of a sample, or of the completion of a writing, in the context's language.
func describe(
	description: String, seed_text: String, index: int, writing: Variant = null
) -> String:
	var members: Dictionary = _about(seed_text, index, writing).merged({"name": description})
	return Native.ask(_handle, "describe", members, "")


## The drawing of a sample, or of the completion of a writing, as an SVG document.
func svg(seed_text: String, index: int, writing: Variant = null) -> String:
	return Native.ask(_handle, "svg", _about(seed_text, index, writing), "")


## The chance of every alternative.
func odds() -> Dictionary:
	return Native.ask(_handle, "odds", {}, {})


## The first sample from this index on for which a condition holds, such as
## [code]any(p in <Legendary>)[/code]. It is empty, with no error, if none of so many does.
func find(
	condition: String,
	seed_text: String,
	index: int,
	draws: int = 1_000_000,
	descriptions: PackedStringArray = []
) -> Dictionary:
	var members: Dictionary = {"where": condition, "seed": seed_text, "index": index}
	members.merge({"draws": draws, "describe": descriptions})
	var found: Variant = Native.ask(_handle, "find", members)
	return found if found else {}


## How likely a condition is, as "chance", "certainty" and "interval".
func chance(condition: String) -> Dictionary:
	return Native.ask(_handle, "chance", {"condition": condition}, {})


static func _about(seed_text: String, index: int, writing: Variant) -> Dictionary:
	return {"seed": seed_text, "index": index, "writing": writing}
