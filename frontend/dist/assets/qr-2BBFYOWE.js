import{a as o}from"./chunk-ZTPFFJVO.js";import"./chunk-ZDAK4ZAD.js";export{o as QrCode};
