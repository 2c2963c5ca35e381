@tool
class_name RulesmithLivePack
extends RulesmithPack
## A pack that takes new sources, and keeps its last good rules if they are broken.
##
## Until a game is exported, a [code].rules[/code] file loads as one that follows its files.
## Update it on one thread only.

const MILLISECONDS_BETWEEN_LOOKS: int = 250

## How many versions of the rules have been put in force.
var revision: int
## Why the newest sources were refused, or [code]null[/code].
var error: RulesmithError

var _live: RefCounted
var _origin: Dictionary
var _next_look: int


## A live pack of an origin, as [method RulesmithPack.from_origin] takes it. Broken rules are no
## failure here: see [member error]. Given a context, only rules that suit it are put in force.
static func open(origin: Dictionary, context: Dictionary = {}) -> RulesmithLivePack:
	var pack: RulesmithLivePack = RulesmithLivePack.new()
	pack._origin = Native.plain_origin(origin)
	var members: Dictionary = pack._origin.merged({"context": context} if context else {})
	pack._live = Native.ask(null, "live", members)
	if not pack._live:
		return null
	var latest: Dictionary = Native.ask(pack._live, "latest")
	pack._take(latest)
	return pack


## Takes another origin, or reads its own again. Returns whether new rules are in force.
func update(origin: Dictionary = {}) -> bool:
	var plain: Dictionary = Native.plain_origin(origin) if origin else _origin
	var reload: Dictionary = Native.ask(_live, "update", plain, {})
	if reload:
		_origin = plain
	if not reload.get("changed"):
		return false
	_take(reload)
	if error:
		refused.emit(error)
		return false
	reloaded.emit()
	emit_changed()
	return true


## Updates the pack four times a second from now on, and prints the mistakes of each save.
func follow() -> void:
	_look_each_frame.call_deferred()


func _look_each_frame() -> void:
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	if tree and _live and not tree.process_frame.is_connected(_look):
		tree.process_frame.connect(_look)


func _look() -> void:
	if Time.get_ticks_msec() < _next_look:
		return
	var earlier: RulesmithError = error
	update()
	# In the editor, the plug-in reports mistakes.
	if error and error != earlier and not Engine.is_editor_hint():
		error._print()
	_next_look = Time.get_ticks_msec() + MILLISECONDS_BETWEEN_LOOKS


func _take(reload: Dictionary) -> void:
	revision = reload.revision
	error = null
	if reload.error:
		var json: Dictionary = reload.error
		error = RulesmithError.new(json)


func _has_rules() -> bool:
	return revision > 0 or super()


# Asking the library each time lets other threads draw during an update.
func _rules() -> RefCounted:
	return Native.ask(_live, "pack") if _live else super()
