@tool
class_name RulesmithError
extends RefCounted
## Why a call failed.
##
## A call that fails prints its error, and returns [code]null[/code] or something empty.
## [method take] then gives the details. Whatever it was called on can still be used.

const Library := preload("library.gd")

static var _latest_by_thread: Dictionary[int, RulesmithError] = {}
static var _mutex: Mutex = Mutex.new()

## One of "rules", "usage", "rejected", "limit", "io", "format" and "internal".
var kind: String
## The first mistake's code, as [code]rulesmith explain[/code] takes it; or else the kind.
var code: String
## What went wrong.
var message: String
## How to mend it, or "".
var help: String
## The first mistake's file, or "".
var file: String
## Its line, counted from 1, or 0.
var line: int
## Its column, counted from 1, or 0.
var column: int
## Every mistake in the rules, as [method RulesmithPack.check] gives them.
var diagnostics: Array


func _init(json: Dictionary = {}) -> void:
	for member: String in [
		"kind", "code", "message", "help", "file", "line", "column", "diagnostics"
	]:
		if json.get(member) != null:
			set(member, json[member])
	file = _in_project(file)


func _to_string() -> String:
	return message


## The error of this thread's latest failed call, or [code]null[/code] if that has been taken.
static func take() -> RulesmithError:
	_mutex.lock()
	var error: RulesmithError = _latest_by_thread.get(OS.get_thread_caller_id())
	_latest_by_thread.erase(OS.get_thread_caller_id())
	_mutex.unlock()
	return error


static func _in_project(path: String) -> String:
	return ProjectSettings.localize_path(path) if path.is_absolute_path() else path


static func _print_diagnostic(diagnostic: Dictionary) -> void:
	var about: RulesmithError = RulesmithError.new(diagnostic)
	var text: String = "%s [%s]" % [about.message, about.code]
	if about.help:
		text += "; " + about.help
	Library.empty_handle().call(
		&"report", text, about.file, about.line, diagnostic.severity == "error"
	)


func _record() -> void:
	_mutex.lock()
	_latest_by_thread[OS.get_thread_caller_id()] = self
	_mutex.unlock()
	_print()


func _print() -> void:
	for diagnostic: Dictionary in diagnostics:
		_print_diagnostic(diagnostic)
	if diagnostics.is_empty():
		push_error(message + ("; " + help if help else ""))
