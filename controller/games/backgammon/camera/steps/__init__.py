"""The steps by which a history can explain one more scene, and what each costs.

A cost is in nats: roughly, how much rarer the step is than tidy play. A new habit of players is a
new step here. Taking no step is always allowed, and costs whatever it leaves unexplained.

A step gives the frontier each history that has explained the scene, and yields each that goes on.
"""
