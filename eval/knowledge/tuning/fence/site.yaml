name: Straight Line Fence Co.
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:30-16:30, sat: 08:00-12:00 }
  services:
    - { name: Measure and bid, duration: 45m }
    - { name: Repair visit, duration: 120m }
  knowledge: [knowledge.md]
