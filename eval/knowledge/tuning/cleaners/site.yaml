name: Bright Nest Cleaning
timezone: America/Chicago
reception:
  hours: { mon-fri: 08:00-17:00 }
  services:
    - { name: Standard clean, duration: 3h, needs_address: true }
  knowledge: [notes.txt]
