from mortar_sdk import Call, Durable, Reply, arg, command, plugin

plugin("starter", "0.1.0")

# Durable, so it outlives reloads, faults and restarts.
greetings = Durable("greetings", 0)


@command("starter", "Says hello", {"name": arg.WORD})
def greet(call: Call, name: str = "world") -> Reply:
    count = greetings.get() + 1
    greetings.set(count)
    return Reply(f"&aHello, {name}! This is greeting {count}.", data={"count": count})
