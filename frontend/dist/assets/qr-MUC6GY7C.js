import{a as o}from"./chunk-QCQTK4OJ.js";import"./chunk-GOUFIUZN.js";export{o as QrCode};
