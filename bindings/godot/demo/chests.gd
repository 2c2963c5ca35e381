extends MarginContainer
## Click a chest to open it. Save loot/chest.rules meanwhile, and the open ones follow it.

const CHESTS: int = 6

@export var loot: RulesmithPack

@onready var _room: GridContainer = %Room
@onready var _status: Label = %Status


func _ready() -> void:
	for _chest: int in CHESTS:
		var button: Button = Button.new()
		button.toggle_mode = true
		button.autowrap_mode = TextServer.AUTOWRAP_WORD
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.size_flags_vertical = Control.SIZE_EXPAND_FILL
		button.toggled.connect(_show_chests.unbind(1))
		_room.add_child(button)
	loot.reloaded.connect(_show_chests)
	loot.refused.connect(_show_mistake)
	_show_chests()


func _show_chests() -> void:
	var generator: RulesmithGenerator = loot.generator({"set": {"level": 5}})
	if not generator:
		_show_mistake(RulesmithError.take())
		return
	var gold: int = 0
	for button: Button in _room.get_children():
		button.text = "A closed chest"
		if button.button_pressed:
			var drop: Dictionary = generator.sample("world 42", button.get_index())
			button.text = drop.get("text", "")
			for part: Dictionary in drop.get("parts", []):
				gold += part["values"]["amount"] if part.name == "Gold" else 0
	_status.text = "You have found %d gold pieces." % gold


func _show_mistake(error: RulesmithError) -> void:
	_status.text = error.message
