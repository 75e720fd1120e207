name: Maple Creek Animal Hospital
timezone: America/New_York
reception:
  hours: { mon-fri: 07:30-18:00, sat: 08:00-12:00 }
  services:
    - { name: Wellness exam, duration: 30m }
  knowledge: [clients.md]
