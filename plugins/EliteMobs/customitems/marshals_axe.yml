isEnabled: true
material: GOLDEN_AXE
name: '&6The Marshal''s Axe'
lore:
- '&7It never quite cools.'
