name: High Plains Overhead Door
timezone: America/Denver
reception:
  hours: { mon-fri: 07:00-18:00, sat: 08:00-14:00 }
  services:
    - { name: Repair call, duration: 60m }
    - { name: Opener installation, duration: 120m }
    - { name: New door measure, duration: 45m }
  knowledge: [knowledge.txt]
