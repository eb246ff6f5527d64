from django.urls import path

from marketdaily import urls
from simulator.demo.door import door

urlpatterns = [path("demo/", door, name="demo"), *urls.urlpatterns]
