@tool
extends RefCounted
# Requests to the native library.

const Library := preload("library.gd")

const FAILURE: String = "rulesmith_failure"


# The reply, or else `otherwise`, with the error recorded.
static func ask(
	subject: RefCounted,
	request: String,
	members: Dictionary = {},
	otherwise: Variant = null,
	other: RefCounted = null
) -> Variant:
	return checked(send(subject, request, members, other), otherwise)


# The reply's JSON as it is, for what is saved to a file.
static func ask_json(subject: RefCounted, request: String, members: Dictionary = {}) -> String:
	return checked(send(subject, request, members, null, false), "")


# The reply, or a failure that hasn't been recorded. A null handle stands for none.
static func send(
	subject: RefCounted,
	request: String,
	members: Dictionary = {},
	other: RefCounted = null,
	is_parsed: bool = true
) -> Variant:
	var json: String = JSON.stringify(members.merged({"request": request}, true), "", false, true)
	var none: RefCounted = Library.empty_handle()
	return (subject if subject else none).call(&"send", json, other if other else none, is_parsed)


# The handle of a compiled pack, or else null, with the error recorded.
static func open_compiled(bytes: PackedByteArray) -> RefCounted:
	return checked(Library.empty_handle().call(&"open_compiled", bytes), null)


static func is_failure(reply: Variant) -> bool:
	return reply is Dictionary and FAILURE in reply


static func checked(reply: Variant, otherwise: Variant) -> Variant:
	if is_failure(reply):
		var json: Dictionary = reply[FAILURE]
		RulesmithError.new(json)._record()
		return otherwise
	return reply


# An origin as the library takes it: with paths of the system, and bytes as numbers.
static func plain_origin(origin: Dictionary) -> Dictionary:
	var plain: Dictionary = origin.duplicate(true)
	for member: String in ["manifest", "pack-of"]:
		if plain.get(member) is String:
			plain[member] = _on_disk(plain[member])
	if plain.get("paths") is Array or plain.get("paths") is PackedStringArray:
		var paths: Array = plain.paths
		plain.paths = Array(paths).map(_on_disk)
	if plain.get("sources") is Dictionary:
		for file: Variant in plain.sources:
			if plain.sources[file] is PackedByteArray:
				var bytes: PackedByteArray = plain.sources[file]
				plain.sources[file] = Array(bytes)
	return plain


static func _on_disk(path: Variant) -> String:
	return ProjectSettings.globalize_path(str(path))
