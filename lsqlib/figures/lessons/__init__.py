"""A file of figures for each lesson. What two lessons share is in the other files, never in a lesson's."""
