@tool
class_name RulesmithRun
extends RefCounted
## A series of samples that follow from each other, as with a pity timer or lines that don't repeat.
##
## For what a failed call does, see [RulesmithError].

const Native := preload("native.gd")

var _handle: RefCounted


## Starts a run.
static func start(seed_text: String) -> RulesmithRun:
	return _open("run", {"seed": seed_text})


## Goes on with what [method to_json] gave, even if the rules have been edited since.
static func from_json(state: String) -> RulesmithRun:
	return _open("open-run", {"state": state})


static func _open(request: String, members: Dictionary) -> RulesmithRun:
	var run: RulesmithRun = RulesmithRun.new()
	run._handle = Native.ask(null, request, members)
	return run if run._handle else null


## Its next sample, from any generator, with these descriptions in its "texts". A failure leaves the
## run where it was.
func next(generator: RulesmithGenerator, descriptions: PackedStringArray = []) -> Dictionary:
	var tables: RefCounted = generator._handle if generator else null
	var members: Dictionary = {"describe": descriptions} if descriptions else {}
	return Native.ask(tables, "next", members, {}, _handle)


## Its "seed", and the "index" of its next sample.
func position() -> Dictionary:
	return Native.ask(_handle, "position", {}, {})


## Its state, for a save file.
func to_json() -> String:
	return Native.ask_json(_handle, "save")
