@tool
extends RefCounted
# The way into the native library, whose class has no name in scripts. See src/handle.c.

const KEY: StringName = &"rulesmith_handle"


# A handle that owns nothing.
static func empty_handle() -> RefCounted:
	if Engine.has_meta(KEY):
		return Engine.get_meta(KEY)
	push_error("addons/rulesmith/bin has no library for this system")
	return RefCounted.new()
