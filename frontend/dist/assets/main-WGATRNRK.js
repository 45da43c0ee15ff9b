import{Ja as p,Ka as t,P as r,V as e,b as m,w as o}from"./chunk-AVIX4LNV.js";r();e();p();m(o(t,{}),document.getElementById("app"));
