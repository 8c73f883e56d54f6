material: IRON_SWORD
name: <g:#7fdbff:#b10dc9>The Warden's Edge</g>
lore:
- '&7It hums before rain.'
enchantments:
- SHARPNESS,3
potionEffects:
- SPEED,0,self,continuous
- SLOWNESS,0,target,onHit
