extends SceneTree
# Prints the nanoseconds that the story's text costs from GDScript.

const ROUNDS: int = 300
const CALLS: int = 1000


func _initialize() -> void:
	var generator: RulesmithGenerator = RulesmithPack.from_paths(["res://story.rules"]).generator()
	var fastest: int = 1 << 60
	for turn: int in ROUNDS:
		var start: int = Time.get_ticks_usec()
		for index: int in range(turn * CALLS, (turn + 1) * CALLS):
			generator.text("world 42", index)
		fastest = mini(fastest, Time.get_ticks_usec() - start)
	if not RulesmithError.take():
		print(roundi(fastest * 1000.0 / CALLS))
	quit()
