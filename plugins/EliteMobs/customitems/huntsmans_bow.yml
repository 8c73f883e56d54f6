isEnabled: true
material: BOW
name: '&bThe Huntsman''s Bow'
lore:
- '&7Still cold to the touch.'
