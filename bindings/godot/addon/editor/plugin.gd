@tool
extends EditorPlugin

const Exporter := preload("exporter.gd")
const Checker := preload("checker.gd")

var _exporter: Exporter = Exporter.new()


func _init() -> void:
	add_child(Checker.new())


func _enter_tree() -> void:
	# Godot finds the loader only after its first scan, so an export of a fresh clone would lack
	# every pack. It removes all scripted loaders itself.
	ResourceLoader.add_resource_format_loader(RulesmithLoader.new())
	add_export_plugin(_exporter)


func _enable_plugin() -> void:
	EditorInterface.get_resource_filesystem().scan()


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
