@tool
class_name RulesmithPack
extends Resource
## Compiled rules.
##
## Loading a [code].rules[/code] file gives the pack that it belongs to. Threads may share a pack.
## For what a failed call does, see [RulesmithError].

## New rules are in force, so take new generators. Only a [RulesmithLivePack] emits it.
@warning_ignore("unused_signal")
signal reloaded

## New sources were refused, and the rules stay as they were. Only a [RulesmithLivePack] emits it.
@warning_ignore("unused_signal")
signal refused(error: RulesmithError)

const Native := preload("native.gd")

# What a saved or duplicated resource keeps.
@export_storage var _bundle: String:
	get:
		return to_bundle() if _has_rules() else ""
	set(bundle):
		_handle = Native.ask(null, "pack", {"bundle": bundle}) if bundle else null

var _handle: RefCounted


## Compiles files' contents, given by their names as a [String] or a [PackedByteArray].
static func from_sources(files: Dictionary) -> RulesmithPack:
	return from_origin({"sources": files})


## Compiles the content of a file that [code]rulesmith bundle[/code] wrote.
static func from_bundle(bundle: String) -> RulesmithPack:
	return from_origin({"bundle": bundle})


## Opens the content of a file that this release's [code]rulesmith compile[/code] wrote.
static func from_compiled(bytes: PackedByteArray) -> RulesmithPack:
	var pack: RulesmithPack = RulesmithPack.new()
	pack._handle = Native.open_compiled(bytes)
	return pack if pack._handle else null


## Compiles files and folders on disk, such as a player's mods in [code]user://[/code].
static func from_paths(paths: PackedStringArray) -> RulesmithPack:
	return from_origin({"paths": paths})


## Compiles the rules of an origin, which is one of these:
## [codeblock]
## {"sources": {"loot.rules": text}}
## {"bundle": text}
## {"paths": ["user://mods"]}
## {"manifest": "res://rulesmith.toml", "name": "loot"}
## [/codeblock]
## It may also list, as "given", the names that contexts will give with "let".
static func from_origin(origin: Dictionary) -> RulesmithPack:
	var pack: RulesmithPack = RulesmithPack.new()
	pack._handle = Native.ask(null, "pack", Native.plain_origin(origin))
	return pack if pack._handle else null


## The errors and warnings of an origin's rules, which may be broken.
static func check_origin(origin: Dictionary) -> Array:
	return Native.ask(null, "check", Native.plain_origin(origin), [])


## The completion in what [method RulesmithGenerator.freeze] gave. It needs no pack.
static func open_frozen(frozen: String) -> Dictionary:
	return Native.ask(null, "open-frozen", {"frozen": frozen}, {})


## The version of the add-on's library.
static func version() -> String:
	return Native.ask(null, "version")


## Its tables for one context, which has any of these members:
## [codeblock]
## {"culture": "smiths", "phase": "late", "start": "drop", "language": "fr",
##  "set": {"level": 5, "biome": "crypt", "cursed": true}, "let": {"hero": "Ada"}}
## [/codeblock]
func generator(context: Dictionary = {}) -> RulesmithGenerator:
	var handle: RefCounted = _ask("generator", {"context": context}, null)
	return RulesmithGenerator.new(handle) if handle else null


## Its cultures, inputs, rules, symbols, descriptions and languages.
func outline() -> Dictionary:
	return _ask("outline", {}, {})


## Sixteen hexadecimal digits, which change with any edit that could change a sample.
func fingerprint() -> String:
	return _ask("fingerprint", {}, "")


## Its warnings, each with "code", "severity", "message", "help", "file", "line" and "column".
func check() -> Array:
	return _ask("check", {}, [])


## Its sources, as [code]rulesmith bundle[/code] writes them.
func to_bundle() -> String:
	var rules: RefCounted = _rules()
	return Native.ask_json(rules, "bundle") if rules else ""


## A symbol's artwork, cut from the built-in sheet or from your own.
func page(symbol: String, sheet: RulesmithSheet = null) -> Image:
	var png: PackedByteArray = page_png(symbol, sheet)
	var image: Image = Image.new()
	return image if png and image.load_png_from_buffer(png) == OK else null


## The same as the content of a PNG file.
func page_png(symbol: String, sheet: RulesmithSheet = null) -> PackedByteArray:
	return _ask("page", {"symbol": symbol}, PackedByteArray(), sheet._handle if sheet else null)


func _has_rules() -> bool:
	return _handle != null


# The rules in force, or else null, with the error recorded.
func _rules() -> RefCounted:
	if not _handle:
		var message: String = "this pack has no rules; load a `.rules` file, or call `from_sources`"
		RulesmithError.new({"kind": "usage", "code": "usage", "message": message})._record()
	return _handle


func _ask(
	request: String, members: Dictionary, otherwise: Variant, other: RefCounted = null
) -> Variant:
	var rules: RefCounted = _rules()
	return Native.ask(rules, request, members, otherwise, other) if rules else otherwise
