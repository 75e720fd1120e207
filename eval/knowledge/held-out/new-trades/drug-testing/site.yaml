name: ClearMark Testing & Fingerprinting
timezone: America/Denver
reception:
  hours: { mon-fri: 07:30-17:30 }
  services:
    - { name: Drug screen, duration: 20m }
    - { name: Fingerprinting, duration: 15m }
    - { name: DNA collection, duration: 30m }
  knowledge: [knowledge.md]
