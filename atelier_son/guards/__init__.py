"""The callbacks and the plugin that make the shop's rules hold whatever the model does. `agent.py` wires them."""
