"""Generates the demo scene: an old wanderer with a lantern, on a pedestal among ruins.

Metres, Y up. The figure faces +Z, so his right hand, which holds the lantern, is towards -X.
Colours are linear unless a name says sRGB. Every random choice is seeded.
"""
