import{a as o}from"./chunk-PYITN467.js";import"./chunk-EU6MUCOA.js";export{o as QrCode};
