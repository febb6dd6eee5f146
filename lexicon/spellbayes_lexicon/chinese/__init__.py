"""Chinese typos and terms. Import its modules only once there is Chinese text: they load numpy."""
