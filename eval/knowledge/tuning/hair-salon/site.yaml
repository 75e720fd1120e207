name: Juniper Chair Salon
timezone: America/Chicago
reception:
  hours: { tue-fri: 09:00-19:00, sat: 09:00-16:00 }
  services:
    - { name: Haircut, duration: 60m }
    - { name: Root retouch, duration: 90m }
    - { name: Color consultation, duration: 30m }
  knowledge: [knowledge.md]
