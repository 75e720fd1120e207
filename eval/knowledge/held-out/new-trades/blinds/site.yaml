name: Saguaro Shade & Shutter
timezone: America/Phoenix
reception:
  hours: { mon-fri: 08:00-17:00, sat: 09:00-13:00 }
  services:
    - { name: In-home design visit, duration: 60m }
    - { name: Installation, duration: 180m }
    - { name: Repair call, duration: 45m }
  knowledge: [knowledge.md]
