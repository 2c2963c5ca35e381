@tool
class_name RulesmithSheet
extends RefCounted
## The cells from which [method RulesmithPack.page] cuts artwork, in place of the built-in ones.

const Native := preload("native.gd")

var _handle: RefCounted


## Reads the content of a PNG file of 512 by 512 pixels, as [method Image.save_png_to_buffer] gives.
static func from_png(png: PackedByteArray) -> RulesmithSheet:
	var sheet: RulesmithSheet = RulesmithSheet.new()
	sheet._handle = Native.ask(null, "sheet", {"png": Array(png)})
	return sheet if sheet._handle else null
