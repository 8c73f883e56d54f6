from wit_world.imports import display


class TimerEvents(exports.TimerEvents):
    def on_timer(self, name: str) -> None:
        display.broadcast(f"The timer {name} fired")
