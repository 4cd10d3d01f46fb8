{% load static %}importScripts("{% static 'tournaments/sheet_worker.js' %}");
